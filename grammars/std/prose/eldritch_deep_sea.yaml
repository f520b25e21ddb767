# The words of the theme eldritch_deep_sea, which common.yaml draws on.

quests:
  - title: Station Hadal
    start: The Moon Pool
    goal: The Ascent Sphere
    intro: >-
      Seven miles down, the drill broke through into something hollow, and the something breathed
      in. That was four days ago, and you are the last of the crew who still blinks. There is one
      ascent sphere left, at the far end of the station, and you have a harpoon gun.
    win: >-
      You drop the ballast and fall upward for four hours. Just before the black turns blue, you
      look down, and what you had always taken for the trench closes slowly, like an eye. Then there
      is sun on the glass.
  - title: The Bell of Lost Ys
    start: The Diving Stage
    goal: The Drowned Belfry
    intro: >-
      A bell has been ringing under the bay since the equinox, and each night more of the village
      walks down the slip to answer it. Last night it was your daughter's turn to stand at the
      window. You screw down your helmet, take a harpoon, and go over the side.
    win: >-
      The ringer has been at the rope for a thousand years, and has grown into it. You cut the
      clapper free, and it sinks without a sound. Far above, on the wet slip, a child wakes up and
      wonders why her feet are cold.
  - title: The Sounding of the Perpetua
    start: The Torn Hull
    goal: The Captain's Berth
    intro: >-
      The Perpetua sank with all hands eleven years ago, and she is still sending her position. It
      is deeper every time. The owners want the log, so they have lowered you to her with a harpoon
      and ninety minutes of air.
    win: >-
      The log is open on the desk, and the ink is fresh. You rule a line under the last entry and
      write, “Voyage ended.” All through the wreck you feel the crew lie down, and you give three
      tugs on your line.

places:
  - name: Flooded Galley
    go: Swim into
    text: Pans drift about the ceiling. An eel has moved into the oven, and keeps the door shut.
  - name: Whale Fall
    go: Cross to
    text: The ribs go up like the nave of a church. The bite that killed it took out one whole side.
  - name: Sonar Room
    go: Go through to
    text: The sweep shows the sea floor, a mile beneath you. On the next sweep it is half a mile.
  - name: Black Smokers
    go: Edge towards
    text: >-
      Chimneys pour out boiling soot. The white worms on them all lean your way, like a
      congregation.
  - name: Kelp Cathedral
    go: Push into
    text: >-
      Brown columns rise out of the lamplight. Nothing so green should grow this far from the sun.
  - name: Pressure Lock
    go: Cycle into
    text: The gauge has gone round twice. Somebody has scratched a tally on the outside of the port.
  - name: Brine Pool
    go: Go down to
    text: >-
      It is a lake at the bottom of the sea, with a shore and small waves. Footprints lead down into
      it.
  - name: Specimen Tanks
    go: Look into
    text: >-
      Each tank holds something with too many fins. They have arranged their gravel into the same
      sign.
  - name: Sunken Street
    go: Walk down to
    text: >-
      The doorways are nine feet high and very narrow. The steps are worn, and the wear is recent.
  - name: Diving Locker
    go: Try
    text: Six suits hang on the rack. One of them is breathing.
  - name: Ships' Graveyard
    go: Drift into
    text: Triremes and submarines lie side by side. They have been sorted by size.
  - name: Observation Blister
    go: Crawl into
    text: >-
      Your lamp reaches ten feet into the black. At eleven feet, something keeps pace with the beam.
  - name: Coral Ossuary
    go: Venture into
    text: >-
      The reef has been built on skulls, and has kept the likenesses. Small fish go in and out of
      their thoughts.
  - name: Trench Lip
    go: Creep to
    text: >-
      The ground simply stops. A warm current comes up over the edge, pauses, and goes down again.
  - name: Bunk Room
    go: Slip into
    text: >-
      The blankets are soaked and neatly turned down. There is a little heap of salt on each pillow.
  - name: Jellyfish Drift
    go: Pass into
    text: >-
      They hang in thousands, pulsing violet. After a minute you notice that your heart has fallen
      into step.
  - name: Drill Floor
    go: Climb down to
    text: The bit has been drawn up for inspection. It is chewed.
  - name: Tide Temple
    go: Enter
    text: The altar is a single scale. Offerings of wedding rings lie round it, knee-deep.
  - name: Ballast Tank
    go: Squeeze into
    text: Every sound you make goes round and comes back wetter. The rivets are weeping in rows.
  - name: Pearl Beds
    go: Wade into
    text: The oysters gape as you pass. Each pearl has a pupil.
  - name: Air Pocket
    go: Surface in
    text: >-
      You come up under a dome of rock, in air that was last breathed before there were trees.
      Someone has left a candle.
  - name: Cable Run
    go: Follow
    text: The telegraph cable crosses the ooze, as thick as a thigh. Something has spliced into it.
  - name: Marine Snow
    go: Go out into
    text: >-
      White flakes sift down from everything that ever died above. They have drifted over a shape
      with shoulders.
  - name: Ship's Chapel
    go: Turn aside to
    text: >-
      The hymn board still shows the one for those in peril. Barnacles have covered the rest of the
      numbers.
  - name: Torpedo Flat
    go: Crawl into
    text: All the tubes have been fired. The log gives the target's bearing as “everywhere”.
  - name: Glass Sponge Forest
    go: Thread
    text: >-
      Pale lattices stand twice your height. Each has grown round something that was trying to
      leave.
  - name: Decompression Chamber
    go: Squeeze into
    text: >-
      The clock on the wall has nine years left to run. A blanket has been folded neatly on the
      bench.
  - name: Anchor Field
    go: Cross
    text: >-
      Hundreds of anchors lie in the ooze, from stone to steel. Their chains have all been bitten.
  - name: Liner's Ballroom
    go: Drift into
    text: >-
      The chairs float against the ceiling in their sets. The piano is keeping its lid shut with an
      effort.
  - name: Anglers' Gallery
    go: Edge along
    text: >-
      Small friendly lights hang in the dark on both sides. One looks just like your kitchen window.
  - name: Hydrophone Hut
    go: Duck into
    text: The earphones have been nailed to the desk. You can hear them from the door.
  - name: Basalt Stair
    go: Descend
    text: Each step is as high as your chest. They are worn in the middle.
  - name: Egg Chamber
    go: Creep through
    text: >-
      Clear globes the size of barrels are glued to the rock. Whatever is in them turns to follow
      your lamp.
  - name: Lost Bathysphere
    go: Make for
    text: >-
      It sits upright on the mud, its cable coiled beside it. The port has been wiped clean from
      within.
  - name: Worm Garden
    go: Push through
    text: >-
      Red plumes sway on tubes as tall as masts. They draw in ahead of you, and also a little way
      behind.
  - name: Oxygen Plant
    go: Try
    text: The gauges show what is being breathed. It is more than the crew could account for.
  - name: Mail Room
    go: Look into
    text: >-
      The last bag for the surface was never sent. Every letter says that the writer has decided to
      stay.
  - name: Silt Plain
    go: Set out across
    text: >-
      It is as flat as a table to the edge of the light. You are some way over before you feel it
      breathe in.
  - name: Net Loft
    go: Climb to
    text: >-
      The trawls are hung up for mending. All of the holes were made from outside, by something
      getting in.
  - name: Drowned Lighthouse
    go: Head for
    text: It stands two miles below any ship. The lamp is turning.

locks:
  - key: hatch wheel
    door: pressure hatch
    use: Fit the hatch wheel
    shut: >-
      The pressure hatch is dogged tight, and its wheel has been taken off. Whoever did that was on
      this side.
    found: A steel hatch wheel has been hidden here under a heap of weed, and you drag it out.
    after: The dogs draw back one by one, and the pressure hatch opens with a gulp.
  - key: black pearl
    door: great clam
    use: Offer the black pearl
    shut: >-
      A clam the size of a chapel door has closed across the way. It has been robbed of its pearl,
      and has not opened since.
    found: A black pearl as big as your fist lies here, colder than the water, and you bag it.
    after: The great clam takes back its pearl, and gapes long enough for you to scramble through.
  - key: angler's lamp
    door: living dark
    use: Raise the angler's lamp
    shut: >-
      Ahead is a darkness that swallows your electric light whole. It draws back only from the small
      living glimmers of the deep.
    found: The lamp of some huge anglerfish is still glowing on its stalk, and you cut it free.
    after: The living dark takes you for one of its own, and parts.
  - key: spiral conch
    door: coral gate
    use: Blow the spiral conch
    shut: >-
      Red coral has grown across the arch in bars. A figure carved above it holds a shell to what
      may be its lips.
    found: You pick up a conch that winds the wrong way, and it is already whispering.
    after: The note goes through you like cold, and the coral gate draws in its branches.
  - key: green trident
    door: priest's door
    use: Set the green trident in the door
    shut: >-
      The slab is carved with a priest who has gills. Three deep holes are bored where his hand
      points.
    found: A trident of green bronze stands upright in the silt, and comes out as if handed to you.
    after: The three tines sink home, and the priest's door slides down into the ooze.
  - key: cutting torch
    door: fallen bulkhead
    use: Light the cutting torch
    shut: A bulkhead has folded across the passage like wet card. It would have to be cut.
    found: A dead diver is holding out a cutting torch, and you thank him and take it.
    after: The torch burns green in the water, and a piece of the fallen bulkhead sails slowly away.

monsters:
  - name: giant squid
    means: arms
    intro: An eye as wide as a plate opens beside you. The rest of the squid arrives by degrees.
    attack: You drive the harpoon in among the squid's arms, towards the beak.
    defeat: The squid goes off backwards, in a cloud of ink that spells something.
    death: The squid turns you over until it finds how the suit opens. It has done this before.
  - name: drowned diver
    means: lead fists
    intro: >-
      A diver plods towards you, trailing a cut hose. The helmet is full of small crabs, working
      together.
    attack: You thrust the harpoon at the diver's faceplate.
    defeat: The glass goes, the crabs scatter, and the suit kneels down empty.
    death: The diver unscrews your helmet, as one helps a friend off with a coat. The crabs move in.
  - name: anglerfish
    means: glass teeth
    intro: >-
      You see a lit window, with your mother in it, and have taken two steps before you see the
      teeth. The anglerfish has been studying you.
    attack: You shut your eyes to the lure and strike just beneath it.
    defeat: The little window goes dark, and the anglerfish rolls belly up.
    death: It does feel like coming home. Soon there is a new figure in the window.
  - name: deep one
    means: webbed claws
    intro: >-
      Something with a man's shoulders and a cod's stare drops from above. The deep one is wearing
      the rags of a uniform like yours.
    attack: You jab at the red fringes of the deep one's gills.
    defeat: The deep one croaks what might be its old name, and sinks.
    death: The deep one holds you until you have to breathe in. To your horror, you can.

keepers:
  - name: figurehead
    intro: >-
      A ship's figurehead has been wedged across the gap. Her wooden lips let out a string of
      bubbles, and each is a word.
    right: The figurehead closes her eyes and floats up out of the way.
  - name: old octopus
    intro: >-
      An octopus holds the hatch shut with six arms. With the other two it works the jaw of a skull.
    right: The octopus blushes with pleasure, and opens the hatch for you.
  - name: drowned pilot
    intro: >-
      A man in oilskins sits on the bottom, with his back to the gate. He takes no ship through
      without a question.
    right: The pilot touches his cap, and the gate swings with the current.
  - name: voice in the hose
    intro: The door will not move, and a voice comes down your air hose. It is not from the surface.
    right: The voice hums contentedly, and the door comes unstuck.

remedies:
  - name: oxygen bottle
    found: You find a full oxygen bottle, and the black spots clear from your eyes.
  - name: patch kit
    found: A patch kit is clipped up here, and you stop the leak that has been filling your boot.
  - name: warm spring
    found: A warm spring wells from a crack, and you stand in it until you can feel your hands.
  - name: glowing weed
    found: You press a glowing weed to your wound, and it heals, a little too smoothly.

ways:
  - Silt rises round your boots and hangs there.
  - Your bubbles go up, hesitate, and set off sideways.
  - The pressure leans on you like a crowd.
  - Small lights go out ahead of you, one by one.
  - Something long passes overhead, and goes on passing.

scenery:
  - A blind white crab is tidying.
  - Rust hangs from everything in long soft fingers.
  - The current turns, as it does every time that the thing below breathes.

losses:
  - They haul you up with nothing. You move a long way inland, but you can hear it in the taps.
  - Your air is too low to go on. All the way up you feel it watching you leave, in no hurry at all.

deaths:
  - The sea closes the account. You will be snow, by and by, falling on something's upturned face.
  - Your lamp burns for another hour, and many things come to look at it.

things: [cracked faceplate, lead boot, ship's lantern, crushed flask, barnacled sextant, frayed
  lifeline, shark's jaw, china cup, depth gauge, idol of green stone, sailor's ditty box]
sounds: [a groan of metal, a whale's cry, a slow knocking, a sonar ping, a drowned bell, a rush of
  bubbles, a kind of singing]
smells: [brine, rubber, rust, rotten weed, diesel, cold sweat, iodine, old fish]
qualifiers: [Flooded, Silted, Lightless, Crushed, Lower, Weed-Hung, Tilted, Barnacled, Pale, Outer,
  Abyssal]
halls: [Hold, Grotto, Shaft, Cabin, Gallery, Trench, Chamber, Shelf, Shrine, Pump Room]
beasts: [eel, shark, sea spider, hagfish, isopod]
token: key
portal: hatch
weapon: harpoon
tonic: ampoule
chest: purser's chest
treasures: [crown made for no human head, lump of ambergris, bar of ship's gold, rope of pearls]
arms: [diver's knife, whaling lance, spear gun]
traps: [a spine drives through your glove, a jet of scalding water hits you, a stinging veil settles
  over your arm]
captives: [oceanographer, diver, wireless operator]
guard: gilled priest
spirits: [the drowned captain, the first diver, the lost helmsman]
