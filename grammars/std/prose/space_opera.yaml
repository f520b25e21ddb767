# The words of the theme space_opera, which common.yaml draws on.

quests:
  - title: The Silence of the Meridian
    start: The Docking Collar
    goal: The Bridge
    intro: >-
      The flagship Meridian came out of the jump nine years late, with her lights on and nobody
      answering. In six hours she will fall into the sun of a crowded system. You clamp your tug to
      her flank, check your blaster, and cycle the lock.
    win: >-
      The captain's chair is empty, and the helm asks politely whether you are the relief. You say
      that you are. Four million tonnes of warship lean away from the sun, and on three worlds
      people come out to watch her pass.
  - title: The Heir of Nine Suns
    start: The Smugglers' Hatch
    goal: The Stasis Vault
    intro: >-
      The Regent says that the heir to the Nine Suns is dead. You have it from a drunken
      quartermaster that she is aboard this station, frozen, and listed as tableware. You have a
      blaster and a forged pass that has already expired.
    win: >-
      Frost slides from the casket, and a girl of twelve sits up and asks for the fleet. You open a
      channel and stand back. One by one, across the whole sky, the Regent's ships begin to change
      their colours.
  - title: Last Signal from Vantage
    start: The Shuttle Bay
    goal: The Great Transmitter
    intro: >-
      The armistice was signed at noon, but the jammers are still up and two fleets are closing at a
      tenth of the speed of light. Only the old relay fortress can shout loud enough to stop them.
      You land hard, with a blaster and the text of the peace.
    win: >-
      You feed the treaty in and throw every switch there is. For eleven minutes nothing happens, at
      the speed of light. Then, far out, ten thousand drive flames turn over and begin to brake.

places:
  - name: Observation Deck
    go: Go up to
    text: >-
      A ringed giant fills the glass from edge to edge. Somebody has left two drinks on the rail.
  - name: Hydroponics Bay
    go: Push into
    text: >-
      The tomatoes have taken the catwalks and are working on the lights. A gardening drone trundles
      after them, apologising.
  - name: Cryo Ward
    go: Go through to
    text: >-
      Three hundred caskets stand open in their rows. The slippers are still lined up beside them.
  - name: Reactor Gallery
    go: Climb down to
    text: >-
      A captive star the size of a melon turns behind a metre of glass. You feel its light in your
      fillings.
  - name: Officers' Mess
    go: Look into
    text: >-
      The regimental silver has drifted into one corner of the ceiling. The dispenser offers you the
      soup of a day long past.
  - name: Fighter Hangar
    go: Cross to
    text: >-
      Interceptors hang from their cradles like sleeping bats. One cradle is empty, and the wall in
      front of it is not there.
  - name: Star Chart Room
    go: Step into
    text: >-
      You wade through the galaxy, waist-deep. Someone has circled one dim star in red, again and
      again.
  - name: Medical Bay
    go: Try
    text: >-
      The surgeon's six arms are folded neatly above the table. Its screen says that it did all it
      could.
  - name: Gunnery Deck
    go: Head for
    text: >-
      Each shell in the hoist is as long as a tram. The crew have chalked rude messages on them in
      four alphabets.
  - name: Zero-G Shaft
    go: Float into
    text: >-
      Weight lets go of you at the painted line. Globes of cold coffee sail past like a small solar
      system.
  - name: Embassy Suite
    go: Enter
    text: >-
      Half of the room is furnished in walnut, and half is full of green fog. A chessboard stands on
      the border.
  - name: Cargo Hold
    go: Drop down to
    text: >-
      Containers rise in canyons, stencilled with the names of worlds that have since been renamed.
      One of them is purring.
  - name: Brig
    go: Check
    text: >-
      The force fields are off, and the cells are tidy. A prisoner has scratched a very good proof
      on the wall.
  - name: Computer Core
    go: Crawl into
    text: >-
      Crystal stacks climb out of sight in the freezing air. A light ripples through them whenever
      you think of leaving.
  - name: Crew Quarters
    go: Go along to
    text: >-
      Bunks are stacked five high, each with its pictures of home. No two show the same colour of
      sky.
  - name: Hull Walk
    go: Suit up for
    text: >-
      There is nothing over your head for ever. Your boots click from plate to plate across a letter
      of the ship's name.
  - name: Droid Shop
    go: Duck into
    text: Heads wait on a shelf for their bodies. They stop talking when you come in.
  - name: Chapel of the Void
    go: Turn aside to
    text: It is a black room with one small window. Spacers have worn a dip in the deck before it.
  - name: Escape Pod Ring
    go: Circle to
    text: >-
      Every tube is empty but one. Its hatch has been wedged with a child's toy, to hold it for
      somebody.
  - name: Water Plant
    go: Wade into
    text: >-
      A captured comet drips in a steel cradle. The whole deck smells of the beginning of the world.
  - name: Admiral's Cabin
    go: Let yourself into
    text: >-
      Real paper books stand behind a brass rail. The dress uniform is laid out on the bed, with the
      medals cut off.
  - name: Signals Room
    go: Make for
    text: Forty headsets whisper on their hooks. All of them are receiving the same slow count.
  - name: Jump Drive
    go: Edge towards
    text: >-
      The great rings are still, yet looking at them makes you remember tomorrow. You keep your eyes
      on the deck.
  - name: Promenade
    go: Stroll into
    text: >-
      Shop signs wake and call to you by somebody else's name. The artificial sky is stuck at
      sunset.
  - name: Torpedo Room
    go: Squeeze into
    text: Nine cradles hold nine sleeping warheads. The tenth holds a hammock.
  - name: Simulator
    go: Step into
    text: It is a beach at noon, with one corner of the sky flickering. Your boots ring on the sand.
  - name: Quartermaster's Cage
    go: Try
    text: >-
      Everything here has been signed for, including the dust. A notice says that there is no such
      thing as spare.
  - name: Shield Generator
    go: Edge towards
    text: Your hair lifts and points at the coils. A dropped wrench has been falling here for years.
  - name: Xenology Lab
    go: Look into
    text: The cages are built for creatures of every shape. The smallest has the thickest bars.
  - name: Pilots' Ready Room
    go: Go through to
    text: >-
      Helmets hang under a board of names. Somebody has kept on chalking up the days since the last
      patrol.
  - name: Tram Tunnel
    go: Follow the rails into
    text: A car waits between stations with its doors open. It regrets the delay.
  - name: Memorial Wall
    go: Go along to
    text: >-
      The names of the lost are cut in hull metal, very small. The engraver's stool is still at the
      end of the line.
  - name: Schoolroom
    go: Duck into
    text: The children have painted trees from hearsay. Most are blue, and one has an airlock.
  - name: Sensor Mast
    go: Climb
    text: >-
      The ladder ends in a glass bubble among the dishes. All of them have turned to listen to the
      same patch of nothing.
  - name: Fabricator Hall
    go: Cross to
    text: The machines were last asked for a spoon, and never told to stop. You wade.
  - name: Marine Barracks
    go: Head for
    text: >-
      Suits of armour stand plugged into the wall. Each visor lights as you pass, and dims in
      disappointment.
  - name: Breached Deck
    go: Seal your visor for
    text: >-
      A hole as neat as a coin goes through forty walls in a line. You can see a star at each end.
  - name: Illicit Still
    go: Follow your nose to
    text: >-
      Copper tubing has been spliced into the engine coolant. The product is labelled by half-life.
  - name: Navigator's Tank
    go: Go down to
    text: The great brine tank is dark, and its occupant has gone. Wet prints lead up the wall.
  - name: Gravity Ring
    go: Climb out to
    text: >-
      The corridor curves up ahead and comes down behind. Far overhead you can see where you dropped
      a glove.

locks:
  - key: captain's baton
    door: command hatch
    use: Present the captain's baton
    shut: >-
      A hatch edged in gold braid seals the corridor. The socket beside it is marked for the
      captain's baton and no other.
    found: >-
      An ebony baton with a captain's stars is rolling to and fro on the deck, and you field it.
    after: The baton slides home, a recorded bosun pipes you through, and the command hatch opens.
  - key: fusion cell
    door: dead bulkhead
    use: Plug in the fusion cell
    shut: >-
      The bulkhead here has no power at all. Its panel hangs open on an empty cradle, the size of a
      fusion cell.
    found: One fusion cell still shows green in a rack of dead ones, and you unclip it.
    after: The cell thumps into its cradle, and the bulkhead wakes and hauls itself into the roof.
  - key: droid's head
    door: sentry lock
    use: Hold up the droid's head
    shut: >-
      A scanner sweeps you and loses interest. This lock opens only for maintenance droids, it says,
      and it knows them all by their faces.
    found: >-
      A maintenance droid's head asks whether you are going its way, and you tuck it under your arm.
    after: The head and the sentry lock exchange some gossip, and you are waved through as luggage.
  - key: singing crystal
    door: alien iris
    use: Strike the singing crystal
    shut: >-
      No human yard built this iris of violet shell. It hums four notes of a tune, and waits for the
      fifth.
    found: A violet crystal is singing one note to itself, and it keeps on inside your pocket.
    after: The crystal supplies the fifth note, and the iris unfurls with a shiver of pleasure.
  - key: plasma cutter
    door: welded hatch
    use: Light the plasma cutter
    shut: >-
      Someone has welded this hatch shut from your side, in a hurry. Nothing short of a plasma
      cutter will shift it.
    found: You find a plasma cutter with a quarter of its charge left, and sling it on your back.
    after: >-
      The weld runs like honey, and the hatch falls in with a clang that you feel in your knees.
  - key: medic's badge
    door: quarantine seal
    use: Swipe the medic's badge
    shut: >-
      A yellow membrane is stretched across the way. Medical staff only, it repeats, in a soothing
      voice.
    found: A white coat hangs here with a medic's badge on the pocket, and you promote yourself.
    after: The quarantine seal calls you Doctor and peels itself back.

monsters:
  - name: war drone
    means: cutting beam
    intro: >-
      A war drone unfolds from the ceiling and asks for today's password. Its calendar stopped years
      ago.
    attack: You dive across the deck, firing at the drone's single red lens.
    defeat: The drone spins down, reporting a great victory to nobody.
    death: The beam is very bright and very brief. The drone logs you as debris.
  - name: void leech
    means: ringed mouth
    intro: >-
      The lights dim as something long lets go of the power main. The void leech has noticed that
      you, too, run on electricity.
    attack: You put three bolts into the leech where it glows the brightest.
    defeat: The leech bursts in a sheet of sparks, and all the lights come up.
    death: The leech drinks the small lightning out of your nerves. It is still hungry afterwards.
  - name: praetorian
    means: shock lance
    intro: >-
      Two metres of crimson armour step into your path. The praetorian was grown in a vat for this
      one corridor, and loves it.
    attack: You aim for the seam under the praetorian's arm and hold the trigger down.
    defeat: The praetorian locks rigid, and topples like a column.
    death: The lance stops your heart with regulation force. The praetorian returns to its mark.
  - name: escaped specimen
    means: hooked limbs
    intro: >-
      A broken tank lies across the deck, labelled harmless. What was in it has grown a good deal
      since.
    attack: >-
      You fire into the middle of the specimen, hoping that it keeps something important there.
    defeat: The specimen shrinks to the size of a plum and rolls away down a drain.
    death: The specimen learns a great deal from you. By evening it can do your voice.

keepers:
  - name: ship's mind
    intro: >-
      The door stays shut, and a speaker crackles. The ship's mind has had nobody to play with for a
      long time.
    right: “Oh, well done,” says the ship's mind, and opens the door with a little fanfare.
  - name: alien envoy
    intro: >-
      A thing like a glass heron blocks the corridor. Among its people nobody passes without a
      riddle, and it has learnt one of yours.
    right: The envoy chimes all over and folds itself against the wall.
  - name: tutor robot
    intro: >-
      A nursery robot has parked across the hatch and put its brakes on. No one goes out to play
      until the lesson is done.
    right: The robot sticks a gold star on your suit and rolls aside.
  - name: precursor obelisk
    intro: >-
      A black slab older than your species stands in a field of force. It rummages in your head for
      a language, and finds your childhood.
    right: The obelisk notes that your kind shows promise, and drops the field.

remedies:
  - name: medical kit
    found: A medical kit is still sealed in its bracket, and its foam knits you together in seconds.
  - name: nanite ampoule
    found: You press an ampoule of nanites to your neck, and feel them hurry off to work.
  - name: ration bulb
    found: A bulb of marine-issue broth heats itself in your hand, and tastes like being forgiven.
  - name: regeneration patch
    found: You slap on a regeneration patch from an open locker, and the pain signs off.

ways:
  - Guide lights chase each other along the deck ahead of you.
  - The gravity stutters, and for three steps you weigh as much as a cat.
  - You pass a porthole, and the stars have moved.
  - A lift carries you sideways, playing an anthem.
  - Frost ferns the walls where the cold of space has found a way in.

scenery:
  - A recruiting poster promises that you will see the galaxy.
  - The hull ticks as it turns from sunlight into shade.
  - A cleaning robot polishes the same square of deck, down to the metal.

losses:
  - >-
    You cast off with the job undone. It will be years before the light of what happens next catches
    up with you, and you mean to keep moving.
  - >-
    The mission clock runs out. The inquiry finds that nobody could have done more, and you know
    better.

deaths:
  - Your suit reports the fault to a ship that is not listening. The stars go on.
  - Your beacon will keep calling for a thousand years. It is a very good beacon.

things: [cracked helmet, spent power pack, magnetic boot, dented ration tin, dead datapad, coil of
  cable, officer's glove, burnt-out servo, model starship, oxygen bottle, flight jacket]
sounds: [the throb of the engines, a burst of static, a calm recorded warning, the hiss of a leak, a
  clank of metal feet, the whine of a pump, a proximity chime]
smells: [ozone, coolant, scorched plastic, stale air, algae, hot metal, disinfectant, coffee]
qualifiers: [Aft, Forward, Port, Starboard, Dorsal, Ventral, Auxiliary, Outer, Inner, Sealed,
  Reserve]
halls: [Junction, Airlock, Magazine, Gantry, Laboratory, Pump Room, Wardroom, Conduit, Turret,
  Store]
beasts: [android, boarder, hull crab, mutant, sentinel]
token: keycard
portal: hatch
weapon: blaster
tonic: stimulant
chest: supply locker
treasures: [ingot of iridium, uncut star sapphire, chart of an unclaimed system, vial of antimatter]
arms: [ion pistol, monofilament sabre, pulse rifle]
traps: [a stun field throws you off your feet, a jet of coolant sears your arm, a turret pops out
  and fires]
captives: [navigator, alien diplomat, cadet]
guard: trooper
spirits: [the late admiral, the lost jump crew, the first pilot]
