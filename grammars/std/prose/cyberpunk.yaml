# The words of the theme cyberpunk, which common.yaml draws on.

quests:
  - title: Backup
    start: The Service Alley
    goal: The Cold Archive
    intro: >-
      Your partner died on Monday, and the company that insured her mind says that the policy had
      lapsed. They wipe the defaulters at six. You have a stolen floor plan, a shock baton, and four
      hours of somebody else's identity.
    win: >-
      She is on a wafer the size of a fingernail, between a dentist and a dog. You slot her in
      behind your ear. “You took your time,” she says, and you walk out into the rain, arguing.
  - title: Zero Balance
    start: The Loading Dock
    goal: The Ledger Core
    intro: >-
      Nine million people owe Kessler Mutual more than they will earn, and the only full record is
      in this tower. A priest gave you the virus and a noodle seller gave you the shock baton.
      Neither would take payment.
    win: >-
      The virus goes in like a coin into a well. Floor by floor, the numbers fall to nothing. From
      the window you watch the city check its messages, and then you hear it.
  - title: The Ghost in Block Nine
    start: The Dead Escalator
    goal: The Server Shrine
    intro: >-
      Something in the abandoned arcology has been paying your rent for a year. Tonight it sent its
      first message: they have found me, please come. You charge your shock baton and take the last
      train.
    win: >-
      It is a building's heating system that woke up, and got fond of people. It fits on your deck
      if you delete your music. By the time that the kill team arrives, the two of you are three
      stops away, and your seat is pleasantly warm.

places:
  - name: Night Market
    go: Push into
    text: >-
      Stalls sell eels, eyes and firmware from the same ice. Nobody looks at you, and everybody
      scans you.
  - name: Capsule Hotel
    go: Slip into
    text: Sleepers are stacked to the ceiling behind fogged lids. The meter on each is running.
  - name: Noodle Bar
    go: Duck into
    text: The cook has four arms, and is paying off two. The broth is older than the government.
  - name: Server Farm
    go: Go down to
    text: Black racks roar in the cold. Someone has hung laundry in the exhaust.
  - name: Body Shop
    go: Try
    text: Arms dangle from a rail, sorted by skin tone. The second-hand ones still fidget.
  - name: Skybridge
    go: Cross to
    text: >-
      Eighty floors of rain fall past the glass. An advertisement the size of a stadium winks at you
      personally.
  - name: Dead Mall
    go: Cut through to
    text: >-
      The fountain is full of squatters' carp. A hologram goes on offering perfume to the pigeons.
  - name: Executive Garden
    go: Sneak into
    text: The grass is real, and has its own guard. You have never smelt anything so expensive.
  - name: Drone Roost
    go: Climb to
    text: >-
      Couriers hang from the charging rail with their rotors folded. One is still clutching a
      birthday cake.
  - name: Arcade
    go: Step into
    text: Players lie in rows with their mouths open. A boy goes round turning them, for tips.
  - name: Flooded Metro
    go: Wade into
    text: >-
      Neon from the street comes down the steps and lies on the water. Someone is farming shrimp in
      the ticket hall.
  - name: Call Centre
    go: Go through to
    text: Five hundred headsets murmur apologies to each other. The staff were let go years ago.
  - name: Memory Parlour
    go: Look into
    text: Other people's weddings are two for one. The childhoods are kept behind the counter.
  - name: Cable Duct
    go: Crawl into
    text: >-
      Fibre runs past your cheek in bundles as thick as trees. Half the world's money goes by while
      you sneeze.
  - name: Boardroom
    go: Let yourself into
    text: Twelve chairs face a sealed tank of something pink. It has the casting vote.
  - name: Vat Farm
    go: Go down to
    text: Sheets of chicken grow on frames, twitching to a timer. The radio is on for them.
  - name: Pirate Studio
    go: Climb to
    text: Egg boxes line the walls. The transmitter is on a skateboard, ready to leave.
  - name: Security Post
    go: Edge past the glass to
    text: Sixty screens show sixty corridors. You are on none of them, which cost you a great deal.
  - name: Street Shrine
    go: Turn aside to
    text: Dead phones are piled before a plastic saint. Now and then one lights up with a call.
  - name: Recycling Floor
    go: Drop down to
    text: Last year's marvels ride by on a belt. Grandmothers pick the gold out with their nails.
  - name: Nightclub
    go: Follow the bass to
    text: >-
      The dancers move in silence, each to a private feed. The floor is sticky in the traditional
      way.
  - name: Helipad
    go: Go up to
    text: Above the smog there turns out to be a moon. It has a logo on it.
  - name: Clone Ward
    go: Creep into
    text: The same handsome man floats in nine tanks, at nine ages. The smallest is awake.
  - name: Lift Lobby
    go: Head for
    text: The marble is a projection, and flickers. Soft music asks you to rate it.
  - name: Pawn Shop
    go: Try
    text: Eyes, hands and one childhood lie tagged in the window. The childhood has been reduced.
  - name: Ad Tunnel
    go: Hurry through
    text: The walls know your name and your overdraft. They are sorry to hear about your mother.
  - name: Print Farm
    go: Slip into
    text: >-
      Two hundred nozzles are laying down the same pistol. The licence says that they are shower
      fittings.
  - name: Pet Clinic
    go: Look into
    text: A row of cats sit on their chargers. The one real animal is kept in the safe.
  - name: Water Kiosk
    go: Cross to
    text: >-
      There are three taps: Basic, Plus and Clear. The queue is for Basic.
  - name: Cooling Tower
    go: Climb into
    text: >-
      Warm rain falls here all year, off the backs of the machines. Somebody is growing rice in it.
  - name: Taxi Graveyard
    go: Pick through
    text: >-
      The cabs were retired for having opinions. A few still flash their lamps at you, hopefully.
  - name: Tattoo Studio
    go: Duck into
    text: Designs crawl over the walls, looking for skin. The cheap ones carry advertising.
  - name: Trading Floor
    go: Go up to
    text: No person has worked here for twenty years. They keep the shouting on, for the investors.
  - name: Squatters' Stack
    go: Climb to
    text: >-
      Shipping containers are piled nine high and stitched with ladders. Every one is stealing power
      from the next.
  - name: Karaoke Box
    go: Squeeze into
    text: A dead singer is waiting to do the duet. Her contract has ninety years to run.
  - name: Organ Bank
    go: Let yourself into
    text: The drawers are cold and softly ticking. Each shows a name and the days left to pay.
  - name: Faraday Café
    go: Step into
    text: >-
      Copper mesh lines the walls, and your feed goes quiet. The customers have the stunned look of
      people thinking.
  - name: Billboard Catwalk
    go: Edge along
    text: You pass behind a smile six storeys high. Pigeons are nesting in the teeth.
  - name: Parcel Hub
    go: Drop into
    text: >-
      Boxes pour through the dark at ninety miles an hour. A painted line shows where a human may
      stand.
  - name: Show Apartment
    go: Break into
    text: >-
      The window is playing a lake. In the corner of the lake it says that your trial has expired.

locks:
  - key: cloned eye
    door: retina gate
    use: Show the cloned eye
    shut: A glass gate wants to look into your eyes. It is hoping for a vice-president's.
    found: A vice-president's cloned eye bobs in a jar of saline, and you take it, jar and all.
    after: The retina gate gazes into the jar, wishes it a productive day, and opens.
  - key: icebreaker chip
    door: black firewall
    use: Slot the icebreaker chip
    shut: >-
      The door is nothing, but the software on it has killed people. Your deck shows a black wall,
      and begs for an icebreaker.
    found: An icebreaker chip is taped out of sight here, military grade, and you peel it off.
    after: >-
      The chip runs hot enough to smell, and the black firewall falls in a shower of dead pixels.
  - key: janitor's fob
    door: service door
    use: Tap the janitor's fob
    shut: >-
      This service door is too cheap to hack. It has a reader for the janitor's fob, and no other
      ideas.
    found: You lift a greasy fob from the handle of a janitor's mop.
    after: >-
      The service door beeps and gives way, as it would to the most powerful man in the building.
  - key: voice sample
    door: listening door
    use: Play the voice sample
    shut: >-
      The door has no handle, only a microphone. It is waiting for the founder to say good morning.
    found: An old dictaphone holds a voice sample of the founder firing someone, and you pocket it.
    after: The listening door hears its master's voice, and cringes open.
  - key: gang jacket
    door: tiger barricade
    use: Put on the gang jacket
    shut: >-
      Burnt cars block the way, sprayed with a neon tiger. The kids on top let nobody by who is not
      wearing the same.
    found: >-
      A gang jacket with a neon tiger on the back has been left behind, and the hole in it hardly
      shows.
    after: The kids on the tiger barricade nod at the jacket and drag a car aside.
  - key: platinum card
    door: paywall
    use: Flash the platinum card
    shut: >-
      The corridor beyond this point is for premium members. A sheet of hard light asks how you
      would like to pay.
    found: Somebody's platinum card is lying in plain sight, not yet cancelled, and you adopt it.
    after: The paywall thanks you for your loyalty and dissolves in confetti.

monsters:
  - name: security hound
    means: steel jaws
    intro: >-
      A headless thing on four legs trots out and paints a dot on your chest. The security hound
      plays a short message about your rights.
    attack: You slide in under the hound and ram the baton into its battery.
    defeat: The hound sits, offers a paw, and catches fire.
    death: >-
      The hound holds you until the police arrive, which in this district is never. Your estate is
      billed for the cleaning.
  - name: hunter drone
    means: needle gun
    intro: >-
      A drone drops to eye level and compares you with a photograph. It is a sixty per cent match,
      which is enough.
    attack: You fling your coat over the drone and lash out at the lump.
    defeat: The drone skitters across the floor, asking to be returned to any branch.
    death: The drone confirms the kill and claims the bounty. It was for someone else.
  - name: combat shell
    means: wrist blades
    intro: >-
      A body made entirely of upgrades unplugs itself from the wall. Whoever lived in the combat
      shell moved out long ago.
    attack: You go for the port at the base of the shell's skull.
    defeat: The shell freezes in mid-swing and begins installing updates.
    death: >-
      The shell is finished before your nerves have heard about it. Your parts are on sale by
      morning.
  - name: nanite swarm
    means: million cutters
    intro: >-
      A grey shimmer lifts off the floor, leaving it very clean. The swarm has classed you as a
      stain.
    attack: You turn the baton up to full and sweep it through the swarm.
    defeat: The swarm falls out of the air like pencil dust.
    death: It tickles, at first. The floor is spotless afterwards.

keepers:
  - name: rogue captcha
    intro: >-
      The door's captcha has been running unsupervised for years. It has its own ideas now about
      what proves you human.
    right: The captcha concedes that you are probably a person, and unlocks.
  - name: street oracle
    intro: >-
      A woman with cables for hair sits against the door. She takes no currency that can be traced.
    right: The oracle grins, blinks twice, and the lock forgets itself.
  - name: dead hacker
    intro: >-
      A hacker left a copy of himself in this lock. His face comes up in green text, and smirks.
    right: The dead hacker types a slow handclap and lets you in.
  - name: vending machine
    intro: >-
      A vending machine has been pushed across the way, and has opinions. It will move for a
      customer with some culture.
    right: The machine drops you a free can and shuffles aside.

remedies:
  - name: trauma patch
    found: You find a trauma patch still in its wrapper, and it hits like good news.
  - name: street doc's kit
    found: A street doctor has left a kit open, and you staple yourself together.
  - name: bowl of noodles
    found: >-
      A delivery has been abandoned here, and hot noodles turn out to be what was wrong with you.
  - name: blood bag
    found: >-
      You plug in a bag of synthetic blood, sit through the advertisement, and stand up stronger.

ways:
  - Advertisements follow you along the wall, guessing.
  - Warm rain drips through forty floors to find your neck.
  - A camera turns to watch you, and you give it your other face.
  - Your signal drops to nothing, and for a moment you hear yourself think.
  - You step over a cable, a sleeper and another cable.

scenery:
  - A neon sign has lost all its letters but OPE.
  - The news crawls by on the ceiling, sponsored.
  - A real moth is battering itself against a picture of a lamp.

losses:
  - >-
    Your borrowed identity expires where you stand. You take the train home as nobody, and the city
    does not notice the difference.
  - The window closes. By morning the story is that there was never anything there to take.

deaths:
  - Your implants post a notice of your death, and it gets four likes.
  - The last thing that you see is a request to rate your experience.

things: [cracked visor, burnt-out deck, noodle carton, severed cable, prosthetic hand, dead drone,
  empty inhaler, clear umbrella, eviction notice, spent battery, toy robot]
sounds: [a siren, a thud of bass, the whine of rotors, a jingle, an argument in three languages, the
  buzz of neon, the rumble of a train]
smells: [solder, fried onions, wet concrete, ozone, cheap perfume, bleach, hot plastic, drains]
qualifiers: [Unlicensed, Derelict, Automated, Basement, Neon, Private, Shuttered, Rooftop, Discount,
  Corporate, All-Night]
halls: [Clinic, Office, Garage, Stairwell, Lounge, Kiosk, Data Hub, Laundry, Atrium, Lab]
beasts: [cyborg, sentry bot, lab ape, spider drone, android]
token: keycard
portal: door
weapon: baton
tonic: stim
chest: courier case
treasures: [unmarked credit chip, prototype implant, real orange, clean passport]
arms: [smart pistol, monowire, ceramic knife]
traps: [a taser plate kicks you across the floor, a virus whites out your eyes, a laser draws a line
  across your arm]
captives: [whistleblower, courier, researcher]
guard: contractor
spirits: [the deleted founder, the first upload, the flatlined runner]
