# The words of the theme cosmic_horror, which common.yaml draws on.

quests:
  - title: The Ashgrove Plates
    start: The Porter's Lodge
    goal: The Great Telescope
    intro: >-
      Dr Penhallow wrote to you that he had found a new star, and then that it had found him. The
      observatory has been shut since, though the dome is seen to turn at night. You have his last
      letter, and a revolver that already feels beside the point.
    win: >-
      The telescope is not pointed at the star; it is holding it open. You keep your eyes on the
      floor and wind the shutter closed, and something very large loses interest. You will never
      again go out on a clear night.
  - title: What Was Read at Dunmarsh
    start: The College Gate
    goal: The Locked Press
    intro: >-
      A student has been reading aloud in the closed stacks for nineteen days, without stopping for
      breath. The book has some forty pages left. The Dean, who will not say what happens at the
      end, has lent you his revolver.
    win: >-
      There is not much left of the student but the voice. You reach over his shoulder and shut the
      book on the last leaf but one. The world goes on, for now, like a sentence that has been
      interrupted.
  - title: The House of Too Many Angles
    start: The Front Hall
    goal: The Innermost Room
    intro: >-
      You surveyed this house in April, and found it eleven feet longer inside than out. By June the
      difference was a mile. The neighbouring street has begun to go missing, so you have come back
      with your chain, your level and a revolver.
    win: >-
      At the centre is one corner where three walls meet at more than they should. You fill it with
      plaster, and smooth it to a curve with your thumb. When you turn round, the front door is just
      behind you.

places:
  - name: Reading Room
    go: Go into
    text: >-
      Green lamps burn over empty desks. Every book lies open at the same page, though they are
      different books.
  - name: Map Room
    go: Look into
    text: The globe has an extra continent. You find that you know the names of its rivers.
  - name: Specimen Store
    go: Edge into
    text: >-
      The jars are labelled in Latin as far as the third shelf, and after that with question marks.
      The contents have all drifted to your side.
  - name: Lecture Theatre
    go: Step into
    text: >-
      A proof runs over six blackboards and onto the wall. You follow the first line, and your nose
      begins to bleed.
  - name: Plate Archive
    go: Try
    text: >-
      Glass negatives of the sky are racked by date. Flick through them, and the stars crawl
      together like ants.
  - name: Wrong Staircase
    go: Take
    text: >-
      It has fourteen steps going up and fifteen coming down. You do not care to tread on the other
      one.
  - name: Professor's Bedroom
    go: Let yourself into
    text: >-
      The bed has been dragged to the exact middle of the floor. All the corners of the room are
      stuffed with rags.
  - name: Well Chamber
    go: Go down to
    text: You drop a pebble over the rim and count. At ninety it is placed gently in your hand.
  - name: Antarctic Collection
    go: Go through to
    text: The crates from the expedition have been opened from within. The straw is still frozen.
  - name: Radio Room
    go: Make for
    text: >-
      The set is unplugged, and warm. Under the static something is patiently going through all
      possible names.
  - name: Colourless Garden
    go: Go out to
    text: >-
      The plants are fat and grey, and they move against the wind. At the edge of your eye they are
      a colour that you have no word for.
  - name: Idol Cabinet
    go: Venture into
    text: >-
      Little figures from five continents squat on the baize. Their makers never met, and plainly
      had the same model.
  - name: Asylum Ward
    go: Walk down to
    text: >-
      Each patient has drawn on the wall beside his bed. From the door you see that it is all one
      drawing.
  - name: Pendulum Hall
    go: Cross to
    text: >-
      The great bob should swing with the turning of the earth. It hangs out at an angle, quite
      still, pointing.
  - name: Darkroom
    go: Feel your way to
    text: Prints drip on the line, all of this room. In the wettest one you have just come in.
  - name: Older Cellar
    go: Descend to
    text: >-
      Under the brick is stone, and under the stone is something like horn. It was a floor before
      there were feet.
  - name: Faculty Club
    go: Look into
    text: >-
      The members sit behind their newspapers. You notice in time that the hands go straight into
      the paper.
  - name: Attic
    go: Climb to
    text: A viol lies under the gable window, its strings worn through. Outside there is no town.
  - name: Meteorite Room
    go: Go along to
    text: The stone has shrunk again since it was last weighed. The scales say that it is heavier.
  - name: Burnt Wing
    go: Pick your way to
    text: >-
      Somebody went to great trouble with paraffin here. You feel a rush of gratitude towards him.
  - name: Calendar Room
    go: Turn aside to
    text: >-
      A stone wheel counts off ages, with all history in one notch. There is about a fingernail of
      that notch left.
  - name: Dream Laboratory
    go: Tiptoe into
    text: Eight cots are wired to eight pens. The cots are empty, and the pens are scribbling.
  - name: Long Corridor
    go: Start along
    text: The far end stays the same size as you walk. You arrive by giving up.
  - name: Standing Stones
    go: Go out to
    text: >-
      They were here before the building, which has been put up round them like a bandage. Each is
      slightly warm.
  - name: Herbarium
    go: Look into
    text: The flowers were pressed a lifetime ago. Several have since turned the page.
  - name: Music Cabinet
    go: Slip into
    text: >-
      Wax cylinders stand in numbered tubes. Number twelve is kept in a bucket of sand, and is
      humming.
  - name: Dissecting Room
    go: Go down to
    text: The students' drawings are pinned above the table. No two of them saw the same thing.
  - name: Seismograph Vault
    go: Descend to
    text: >-
      The needle has drawn the same slow wave for a month. A physician has pencilled “asleep” beside
      it.
  - name: Translator's Office
    go: Try
    text: >-
      The first line of the tablet took her eleven years. The rest took one night, and is written on
      the ceiling.
  - name: Cistern
    go: Wade into
    text: The water is forty miles from any sea. It has a tide.
  - name: Portrait Stair
    go: Climb
    text: >-
      The founder's family hang in order of descent. With each step the eyes are a little farther
      apart.
  - name: Geometry Room
    go: Edge into
    text: A wire model stands under a cloth. Its shadow is not under the cloth.
  - name: Boarded Nursery
    go: Squeeze into
    text: The alphabet runs round the wall in a frieze. It goes on for some way after Z.
  - name: Expedition Store
    go: Go through to
    text: Nine men's kit went out, and is ticked off in the book. Ten men's came back.
  - name: Sunless Quadrangle
    go: Cross
    text: The sky overhead is clear and black at noon. The sundial is telling a time.
  - name: Cast Gallery
    go: Walk through
    text: >-
      Plaster gods of all nations stand on their plinths. Each has been moved as far as possible
      from one corner.
  - name: Dead Letter Room
    go: Let yourself into
    text: >-
      The envelopes are addressed to streets that the town has not built yet. One is to you, care of
      the asylum.
  - name: Aquarium
    go: Go along to
    text: >-
      The tanks have been painted over from the inside. Something keeps pace with you behind the
      paint.
  - name: Steam Tunnel
    go: Crawl into
    text: The plans show it running eighty yards. The workmen's chalk marks give up at nine miles.
  - name: Weather Station
    go: Go up to
    text: The vane is pointing straight down. The log records a steady wind from that quarter.

locks:
  - key: star stone
    door: five-sided door
    use: Set the star stone in the door
    shut: >-
      The door has five sides, and every one is the bottom. A star-shaped socket is sunk in the
      middle.
    found: >-
      A soapstone star lies here, greasy to the touch, and it is in your pocket before you decide to
      take it.
    after: >-
      The star stone turns by itself, and the five-sided door opens in a direction that you had not
      noticed before.
  - key: smoked lens
    door: blank wall
    use: Look through the smoked lens
    shut: >-
      The passage ends in a blank wall, yet footprints walk straight into it. A note on the floor
      says, “Only through smoked glass.”
    found: You find a smoked lens in a twist of velvet, and take care not to look through it yet.
    after: >-
      Through the lens the blank wall has always been an archway, and you step through before it
      changes its mind.
  - key: torn page
    door: whispering door
    use: Read out the torn page
    shut: >-
      This door is whispering a verse, over and over. It always breaks off at the same place, where
      a page would turn.
    found: A torn page is trying to crawl under the skirting, and you fold it into your notebook.
    after: >-
      You supply the rest of the verse, at some cost to your gums, and the whispering door is
      satisfied.
  - key: tuning fork
    door: trembling gate
    use: Strike the tuning fork
    shut: >-
      An iron gate trembles so fast that its bars are a blur. It is holding one note, just too low
      to hear.
    found: You pick up a tuning fork with three tines, of which you can only ever see two.
    after: >-
      The two notes cancel, and in the awful quiet the trembling gate is only a gate, and unlatched.
  - key: curator's key
    door: restricted stacks
    use: Turn the curator's key
    shut: >-
      A steel grille closes off the restricted stacks. The sign says to apply to the curator, and
      has been clawed.
    found: >-
      The curator's key is still on its ribbon, which is still knotted, and you do not ask how he
      got out of it.
    after: The lock turns with an ordinary click, and you could weep for the ordinariness of it.
  - key: pallid mask
    door: watching arch
    use: Put on the pallid mask
    shut: >-
      An arch of carved eyes spans the way, and your legs will not take you under it. It admits no
      one who has a face.
    found: A smooth, pallid mask lies face up, and you carry it at arm's length.
    after: >-
      The watching arch sees nobody and lets nobody pass, and it takes you some time to get the mask
      off.

monsters:
  - name: shambler
    means: long arms
    intro: >-
      Something steps out from behind the air. The shambler is roughly the shape of a man, as a
      glove is of a hand.
    attack: You fire at the place where the shambler is about to have been.
    defeat: The shambler folds along lines that you cannot see, and is put away.
    death: >-
      The shambler takes your wrist and steps back behind the air. You go on being aware for a very
      long time.
  - name: corner hound
    means: blue tongue
    intro: >-
      Smoke leaks from the angle of the ceiling, and grows a muzzle. The corner hound has followed
      you from before you were born.
    attack: You put your back to something round, and shoot as the hound comes out of its angle.
    defeat: The hound drains back into the corner, to wait for your old age.
    death: The hound laps once. It takes your last moment first, and works backwards.
  - name: formless thing
    means: sudden mouths
    intro: >-
      What you took for a spill of tar lifts itself and makes some eyes. The formless thing tries
      out a few voices, one of them yours.
    attack: You empty two chambers into the thing and throw your lamp after them.
    defeat: The formless thing loses its train of thought, and becomes a puddle.
    death: The thing rolls over you without malice. Now and then, afterwards, it makes your face.
  - name: faceless flier
    means: barbed tail
    intro: >-
      Black wings unfold without a sound. The flier has horns, and hands, and a smooth place where
      you keep looking for a face.
    attack: You aim at the root of the flier's wing, and fire.
    defeat: The flier drops upward, through the ceiling, and does not come back.
    death: The flier gathers you up, quite tenderly, and climbs. It does not stop when the air does.

keepers:
  - name: mad librarian
    intro: >-
      The librarian has chained himself across the door. He must be sure that you still think as
      people do.
    right: The librarian sobs with relief and lifts his chain.
  - name: brain cylinder
    intro: >-
      A metal cylinder on a shelf is wired to the lock. The man inside it has been to the edge of
      space, and is bored.
    right: The cylinder buzzes wistfully, and the lock springs.
  - name: basalt idol
    intro: A squat idol fills the passage. Its question arrives in your head like a memory.
    right: The idol is behind you now, though neither of you has moved.
  - name: other you
    intro: >-
      Somebody with your face is leaning on the door. It wants to know which of you is the original.
    right: The other you looks stricken, and comes apart like wet paper.

remedies:
  - name: bromide
    found: You find a paper of bromide, and after a while your hands are your own again.
  - name: letter from home
    found: >-
      Someone has dropped a letter about nothing but jam and the weather, and you read it until you
      feel better.
  - name: black coffee
    found: A flask of black coffee is still warm, and it makes the walls stand up straight.
  - name: morphine
    found: A physician has left his morphine, and a very little of it puts the pain in another room.

ways:
  - Your footsteps come back a little before you make them.
  - The way slopes downward in both directions.
  - You count the doors as you pass, and get a fraction.
  - Your shadow lags, and has to hurry.
  - For a few yards you are certain that you are being remembered.

scenery:
  - The window shows more stars than there is room for.
  - A crack in the plaster has grown since you began to look at it.
  - Dust hangs in the air in rows.

losses:
  - >-
    You go home and say that it was nothing. Each night you check the sky, and each night it is a
    little nearer.
  - You stop, because you have understood. The doctors are very kind.

deaths:
  - The universe does not notice.
  - Your notebook is found. It is thought best not to publish.

things: [water-stained journal, shattered lens, clay tablet, melted compass, wax cylinder, empty
  straitjacket, stub of chalk, star chart, unposted letter, fossil with a hinge, pair of spectacles]
sounds: [a thin piping, a wet shifting, your own voice, a slow pulse, a chittering, a chant without
  vowels, the turning of a page]
smells: [ozone, old paper, formalin, low tide, struck flint, sour milk, ether, cold iron]
qualifiers: [Sealed, Tilted, Unlisted, Inner, Second, Windowless, Inverted, Nameless, Lower,
  Echoing, Narrow]
halls: [Archive, Gallery, Annexe, Study, Vault, Stairwell, Cell, Rotunda, Passage, Cabinet]
beasts: [crawler, polyp, ghoul, larva, watcher]
token: seal
portal: door
weapon: revolver
tonic: sedative
chest: specimen crate
treasures: [tiara of strange gold, black many-sided gem, first edition, coin from no country]
arms: [elephant gun, meteoric knife, stick of dynamite]
traps: [a sign on the wall burns itself into your eyes, the room turns briefly inside out, something
  cold passes through your chest]
captives: [graduate student, reporter, night watchman]
guard: cultist
spirits: [the vanished astronomer, the first translator, the last of the expedition]
