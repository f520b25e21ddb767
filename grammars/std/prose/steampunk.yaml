# The words of the theme steampunk, which common.yaml draws on.

quests:
  - title: The Governor of Brassbury
    start: The Works Gate
    goal: The Governor's Platform
    intro: >-
      The Great Engine that heats all Brassbury has been gaining speed since Thursday, and the
      directors have left for the coast. By your own arithmetic it will burst at a quarter past
      four. You roll up your sleeves, take your largest spanner, and go in.
    win: >-
      The trouble is a director's umbrella, caught in the linkage. You draw it out, and the great
      brass spheres sink by inches until the city's pulse is steady again. It is thirteen minutes
      past four.
  - title: The Stolen Aeronaut
    start: The Mooring Mast
    goal: The Launching Cradle
    intro: >-
      Lord Ferrous has patented your airship, and tomorrow he will show her to the Queen. She is
      berthed at the top of his manufactory, behind every lock that money can buy. You built her
      with this spanner, and you will have her back with it.
    win: >-
      She strains at her ropes as if she knew your step. You knock out the shackles and rise through
      the smoke into clean moonlight. Far below, a small man in a nightshirt is shouting about
      lawyers.
  - title: Professor Quill's Last Calculation
    start: The Tradesmen's Entrance
    goal: The Analytical Engine
    intro: >-
      The late Professor Quill set his engine a problem thirty years ago, and would never say what
      it was. This morning all the whistles of his shuttered institute blew at once. As his last
      apprentice, you have inherited a spanner and the right to go and see.
    win: >-
      A single card lies in the tray. It gives the date on which you would come, correct to the
      minute, and under that, “I knew that you would manage it.” The engine, with a long sigh, lets
      its fires go out.

places:
  - name: Boiler Hall
    go: Go down to
    text: Six boilers stand in a row like black bulls. Every needle is leaning on its pin.
  - name: Gear Gallery
    go: Edge along
    text: >-
      Wheels the size of bandstands mesh on either hand. A notice asks gentlemen to mind their coat
      tails.
  - name: Drawing Office
    go: Look into
    text: >-
      The blueprints show a mechanical horse, in eleven revisions. By the last it is mostly chimney.
  - name: Pneumatic Exchange
    go: Step into
    text: Brass tubes cough up messages into overflowing baskets. All of today's are marked urgent.
  - name: Coal Staithe
    go: Slide down to
    text: >-
      Black hills rise to the roof. A clockwork pit pony plods between them, wearing a real straw
      hat.
  - name: Orrery
    go: Climb to
    text: Copper planets sweep overhead on their arms. You duck for Saturn.
  - name: Automaton Nursery
    go: Go through to
    text: >-
      Small tin figures are learning to walk along a rail. One falls over, and the rest politely do
      the same.
  - name: Gasbag Loft
    go: Climb to
    text: >-
      Acres of varnished silk hang from the girders. It swells and slackens with the draught, like
      something asleep.
  - name: Directors' Smoking Room
    go: Let yourself into
    text: >-
      The armchairs are deep and the cigars are still alight. The minutes end with a vote to run.
  - name: Foundry
    go: Cross to
    text: White iron creeps along channels in the floor. Your eyebrows crisp at twenty paces.
  - name: Clock Face
    go: Go up to
    text: >-
      You stand behind the great dial, with the city spread out between the numerals. The minute
      hand drops with a thud that shakes your teeth.
  - name: Galvanic Laboratory
    go: Venture into
    text: >-
      Sparks climb a pair of rods and vanish with a snap. A frog's leg in a dish is beating time.
  - name: Canal Basin
    go: Go down to
    text: >-
      A barge lies under the arches in water like gravy. Its cargo is ten thousand left-hand
      threads.
  - name: Card Room
    go: Try
    text: >-
      Punched cards are filed here in mahogany drawers, one for each citizen. Yours has rather more
      holes than you expected.
  - name: Palm House
    go: Wander into
    text: >-
      Waste steam keeps the orchids in luxury. A brass hummingbird visits them in strict rotation.
  - name: Piston Walk
    go: Brave
    text: >-
      Steel rods plunge past the catwalk, slick with oil. There is a rhythm to it, and you are
      careful to learn it.
  - name: Telegraph Room
    go: Make for
    text: >-
      Tape has been piling up on the floor for days. The last yard of it only says stop, stop, stop.
  - name: Pattern Store
    go: Look into
    text: >-
      Wooden models of every part hang on pegs, painted red. There is one for a human heart, with a
      price on it.
  - name: Stokers' Canteen
    go: Duck into
    text: >-
      The tea urn has its own safety valve. Someone has chalked the date of the strike under the
      Queen's portrait.
  - name: Lift Shaft
    go: Take the ladder to
    text: >-
      Chains as thick as your thigh run up into the fog. The cage goes by, empty, ringing its bell.
  - name: Lens Works
    go: Go along to
    text: >-
      Great discs of glass turn slowly under the rouge. Your own eye looks back from one, a yard
      across.
  - name: Condenser
    go: Wade into
    text: >-
      It rains here all the time, warm and tasting of pennies. Ferns have come up between the
      rivets.
  - name: Locomotive Shed
    go: Head for
    text: >-
      An engine with legs instead of wheels kneels over the pit. Its driver's sandwiches are on the
      footplate.
  - name: Roof Walk
    go: Go out to
    text: >-
      Chimneys stand round you like a burnt forest. An airship noses through them, sounding its
      horn.
  - name: Patent Library
    go: Look into
    text: >-
      Ten thousand inventions are shelved by the manner in which they failed. Explosions have a wing
      to themselves.
  - name: Whistle Loft
    go: Climb to
    text: >-
      Every shift in the works is called from here, by pipes as tall as trees. The keeper's ear
      trumpet hangs on a nail.
  - name: Rivet Shop
    go: Go through to
    text: The hammers have stopped in mid-stroke. One rivet is slowly fading from orange to grey.
  - name: Diving Bell Dock
    go: Go down to
    text: >-
      The bell hangs dripping over a black shaft. Its armchairs have been upholstered in oilskin.
  - name: Counting House
    go: Try
    text: >-
      Twenty steel pens scratch on in twenty ledgers. They have been carrying the same penny since
      Tuesday.
  - name: Aether Chamber
    go: Edge into
    text: >-
      A violet glow fills a globe of thick glass. Your watch runs backwards until you have passed.
  - name: Velocipede Track
    go: Cross
    text: The boards are banked like a soup plate. A wheel-shaped hole in the wall marks the record.
  - name: Limb Fitting Room
    go: Step into
    text: Brass arms hang in pairs, from docker to duchess. One of them drums its fingers.
  - name: Flywheel Pit
    go: Skirt
    text: >-
      Eighty tons of iron go round without a whisper. A flat cap has been going round with them for
      some time.
  - name: Camera Obscura
    go: Go up to
    text: The whole city lies in colour on a white table. Somebody has stuck a pin in the Treasury.
  - name: Chimney Gallery
    go: Climb to
    text: >-
      An iron balcony rings the great stack. The soot comes down so softly that it might be snow in
      mourning.
  - name: Apprentices' Dormitory
    go: Tiptoe into
    text: >-
      The beds are hinged to tip at five each morning. All of them have been wedged with spanners.
  - name: Ice Engine
    go: Make for
    text: >-
      It takes a ton of coal to make a bucket of ice. The inventor's medal is frozen to the casing.
  - name: Exhibition Hall
    go: Wander into
    text: The future stands about under dust sheets. It appears to have a great many funnels.
  - name: Oil Cellar
    go: Descend to
    text: >-
      The casks are racked by year, like claret. A tasting cup hangs on a chain, for the automata.
  - name: Mole Tunnel
    go: Follow the rails into
    text: >-
      The walls are scored in one long spiral. The machine that made it was last heard from under
      Belgium.

locks:
  - key: winding key
    door: clockwork door
    use: Wind up the door
    shut: >-
      The door is a mass of wheels behind glass, and all of them have stopped. A square spindle
      waits for its key.
    found: A winding key with wings like a moth's hangs on a hook, and you take it down.
    after: >-
      Eleven turns set the wheels racing, and the clockwork door takes itself apart to let you
      through.
  - key: valve wheel
    door: steam curtain
    use: Fit the valve wheel
    shut: >-
      A burst main throws a curtain of scalding steam across the way. The stopcock is within reach,
      but its wheel is missing.
    found: A red valve wheel is doing duty as a paperweight, and you hang it on your arm.
    after: You lean on the wheel, and the steam curtain drops to a mutter and a drip.
  - key: punched card
    door: calculating gate
    use: Feed in the punched card
    shut: >-
      A gate of steel rods is worked by a small calculating engine. It puts out a slot at you, like
      a tongue.
    found: One ivory punched card is marked “admit bearer”, and you tuck it into your hatband.
    after: The engine chews the card, carries the one, and raises the calculating gate.
  - key: Leyden jar
    door: magnetic hatch
    use: Discharge the Leyden jar
    shut: >-
      A great magnet holds this hatch shut, and tugs at your buttons. Its two terminals are bare,
      and a good shock would upset it.
    found: You pick up a charged Leyden jar, very carefully, and your hair rises to meet it.
    after: There is a blue crack, a shower of lost spanners, and the magnetic hatch swings free.
  - key: chairman's watch
    door: time lock
    use: Set the chairman's watch in the dial
    shut: >-
      This vault door opens at the chairman's convenience. There is a recess in the dial, where his
      watch would tell it when that is.
    found: >-
      A gold watch engraved “To Our Chairman” dangles from a pipe, and you pocket it, chain and all.
    after: The time lock consults the watch, finds that it is late, and opens in a fluster.
  - key: thirteenth cog
    door: iron drawbridge
    use: Slip the thirteenth cog into place
    shut: >-
      An iron drawbridge stands upright across a pit of shafting. Twelve cogs spin in its winch,
      with a gap in the middle.
    found: >-
      You find a bright cog stamped with the number thirteen, which somebody superstitious has
      thrown away.
    after: The teeth catch, and the iron drawbridge comes down as softly as a page turning.

monsters:
  - name: clockwork constable
    means: truncheon
    intro: >-
      A constable seven feet tall ticks out of its sentry box. It informs you from a wax cylinder
      that you are resisting arrest.
    attack: You get behind the constable and swing your spanner at its mainspring.
    defeat: >-
      The spring lets go with a twang, and the constable runs down in the middle of cautioning you.
    death: >-
      The constable takes you into custody, with several times the necessary force. The paperwork is
      immaculate.
  - name: boiler hound
    means: iron jaws
    intro: >-
      A thing like a stove on four legs comes round the corner. The boiler hound has your scent, and
      is getting up steam.
    attack: You bring the spanner down on the hound's safety valve.
    defeat: The hound swells, whistles, and goes through the roof in several directions.
    death: >-
      The hound worries you like a slipper. Then it shovels you in, and burns a little brighter.
  - name: rogue loom
    means: shuttles
    intro: >-
      A power loom has torn up its bolts and is walking. It has run out of wool, and it is looking
      at your hair.
    attack: You thrust the spanner deep into the loom's flying belts.
    defeat: The loom ties itself into one enormous knot, and expires.
    death: The loom is quick and thorough. You make four yards of a hard-wearing tweed.
  - name: soot wraith
    means: smothering arms
    intro: >-
      Fifty years of smoke pour out of a flue and stand up. The soot wraith has two embers for eyes.
    attack: You knock the cap off a water main and turn the jet towards the wraith.
    defeat: The wraith runs away down a grating, as a quantity of ink.
    death: The wraith goes down your throat like a city winter. The sweep finds you in the spring.

keepers:
  - name: chess player
    intro: >-
      A bearded automaton sits at a chessboard in the doorway. It has tired of chess, and has taken
      up conundrums.
    right: The chess player tips over its king and trundles out of your way.
  - name: brass porter
    intro: >-
      A brass porter holds the gate with one white glove. Visitors without an appointment must
      answer a question.
    right: The porter raises its hat on a little piston and bows you through.
  - name: speaking tube
    intro: >-
      A speaking tube whistles beside a bolted door. Whoever is at the other end has been there a
      long while.
    right: The tube chuckles, and you hear the bolts drawn one after another.
  - name: penny oracle
    intro: >-
      A fairground oracle in a glass case has been wired to the turnstile. She passes her wooden
      hands over the crystal.
    right: The oracle issues a card reading “You will go far”, and the turnstile clicks.

remedies:
  - name: patent tonic
    found: >-
      A bottle of patent tonic claims to cure everything, and to your surprise makes a good start.
  - name: pot of tea
    found: Someone has left a pot of tea on a hot pipe, and it puts you right as nothing else could.
  - name: burn ointment
    found: You find a tin of the stokers' burn ointment, which stinks and works.
  - name: galvanic belt
    found: You buckle on a galvanic belt for a minute, and spring up tingling and restored.

ways:
  - The gas jets bow one after another as you pass.
  - A moving pavement carries you along, rather faster than you would like.
  - You climb a spiral stair that is slowly screwing itself into the ceiling.
  - Pipes knock beside you, passing on the news.
  - Oil drips on your collar from a great height.

scenery:
  - An enamel sign says that it has been two days since the last explosion.
  - A governor spins on the wall with its arms out, like a skater.
  - Fog leans on the skylight.

losses:
  - >-
    You clock out with the job unfinished. The newspapers spell your name correctly, which makes it
    worse.
  - The whistle blows, and it is too late. You take a post in the country, mending mangles.

deaths:
  - >-
    The machinery does not so much as slow down. Your wages are stopped from the minute of the
    accident.
  - Your watch goes on ticking for another day and a half.

things: [cracked pressure gauge, oil can, pair of goggles, scorched top hat, bent crankshaft,
  stoker's shovel, clockwork mouse, slide rule, burst bellows, box of rivets, brass finger]
sounds: [a steady hammering, the shriek of a whistle, a rattle of chains, the sigh of a piston, a
  barrel organ, the clatter of a ratchet, a rumble of coal]
smells: [hot oil, coal gas, sulphur, metal polish, wet soot, scorched wool, pipe tobacco, varnish]
qualifiers: [Upper, Lower, Old, New, Patent, Imperial, Disused, Copper, Riverside, Number Two,
  Experimental]
halls: [Workshop, Pump House, Gantry, Stokehold, Counting House, Engine Room, Flue, Yard, Mill,
  Depot]
beasts: [automaton, steam crab, furnace rat, tin soldier, rivet wasp]
token: key
portal: gate
weapon: spanner
tonic: elixir
chest: strongbox
treasures: [bundle of railway shares, jewelled escapement, platinum snuffbox, unfiled patent]
arms: [air pistol, galvanic cane, rivet gun]
traps: [a jet of steam takes the skin off your knuckles, a spring-loaded boot catches you in the
  ribs, a flywheel snatches at your sleeve]
captives: [apprentice, lady engineer, union organiser]
guard: foreman
spirits: [the founder, the first stoker, the lost balloonist]
