# The words of the theme pirate_adventure, which common.yaml draws on.

quests:
  - title: The Widow Teague's Share
    start: The Landing Beach
    goal: The Treasure Cave
    intro: >-
      Captain Teague buried the takings of eleven years on this island, and then buried the men who
      carried them. His widow has sold you the map for a third of the proceeds. You drag the boat
      above the tideline, loosen your cutlass, and start counting paces.
    win: >-
      The doubloons have burst their chests and run across the floor like a tide. On top is a note
      in the widow's hand, dated last spring: she has had her third. There is plenty left, and you
      laugh until the bats come down.
  - title: A Rope for the Morning
    start: The Sea Steps
    goal: The Condemned Cell
    intro: >-
      They hang your captain at sunrise, and the crew have voted to be very sorry about it. You were
      the one vote against. You have rowed to the governor's island alone, with muffled oars and a
      cutlass.
    win: >-
      She is sitting on the bunk with her boots on, and asks what kept you. You go out by the
      window, on the rope that was meant for her. By sunrise you are hull down, and she is drawing
      up a list of the crew.
  - title: The Taking of the Merry Anne
    start: The Mangroves
    goal: The Hidden Anchorage
    intro: >-
      Your first mate marooned you with a bottle of water and a cutlass, and sailed off in your
      ship. That was careless of him, for he has put in to careen on the far side of the same
      island. It is only a matter of getting across.
    win: >-
      There she lies, afloat on the evening tide, with every hand ashore and drunk. You swim out and
      cut the cable. The last that you see of your first mate, he is standing on the sand, and you
      have left him the bottle.

places:
  - name: Wrecked Galleon
    go: Climb aboard
    text: >-
      A hurricane has set her down among the trees. Monkeys keep the watch, and keep it better than
      the Spaniards did.
  - name: Rum Store
    go: Duck into
    text: >-
      Forty casks are stacked here, and all forty ring hollow. A skeleton lies under the last tap,
      looking satisfied.
  - name: Gibbets
    go: Go out to
    text: >-
      Three old shipmates swing in their irons. You touch your hat, and mention that one of them
      owes you money.
  - name: Powder Magazine
    go: Tiptoe into
    text: Black grains crunch underfoot. Somebody has been using a keg as a candlestick.
  - name: Turtle Cove
    go: Wade round to
    text: >-
      The water is so clear that a sunken longboat seems to hang in the air. Turtles row through it,
      in no hurry.
  - name: Signal Hill
    go: Climb
    text: >-
      You can see the whole blue ring of the horizon. There is one sail on it, and you do not like
      the cut.
  - name: Castaway's Hut
    go: Look into
    text: >-
      He has made everything out of coconuts, including a wife. The calendar on the post runs to
      nineteen years.
  - name: Gun Battery
    go: Scramble up to
    text: Six long guns glare out to sea. Terns are nesting in five.
  - name: Smugglers' Tunnel
    go: Squeeze into
    text: The roof is black with lantern smoke. A shelf has been cut for the exciseman's share.
  - name: Drowned Sailor Tavern
    go: Shoulder into
    text: >-
      Every table has a knife standing in it. The slate behind the bar has your name on, from last
      time.
  - name: Fever Swamp
    go: Wade into
    text: The mud takes each boot and thinks it over. Some of the logs have eyes.
  - name: Skull Rock
    go: Make for
    text: >-
      It looks like a skull from the sea, and like a potato from here. Generations of visitors have
      carved their marks on the jaw.
  - name: Sugar Mill
    go: Cut through the cane to
    text: >-
      The rollers have rusted solid. Those who were made to work them burnt the great house, and
      took the best boat.
  - name: Chart Room
    go: Let yourself into
    text: >-
      The charts are pricked all over with other men's hopes. One island has been drawn in, rubbed
      out and drawn in again.
  - name: Rope Walk
    go: Follow
    text: The shed is a quarter of a mile long, and reeks of tar. The hangman has his own peg.
  - name: Blowhole
    go: Edge round to
    text: >-
      Every seventh wave comes up through the rock with a bellow. It has just returned somebody's
      hat.
  - name: Mission Chapel
    go: Step into
    text: The saint has been given an eye patch. The poor box, oddly, is full.
  - name: Parrot Grove
    go: Push into
    text: >-
      Hundreds of them scream in the branches. Between them they have the last words of a whole
      ship's company.
  - name: Old Diggings
    go: Pick your way to
    text: >-
      The ground is pitted with holes, each six feet deep. At the bottom of the last is a spade,
      snapped over a knee.
  - name: Governor's Veranda
    go: Stroll onto
    text: Tea is laid for one, with a pistol by the sugar. The fan is still swaying.
  - name: Waterfall
    go: Follow the stream to
    text: >-
      Sweet water drops into a basin of ferns. Out of habit you look behind it, and so has everyone
      else.
  - name: Careening Beach
    go: Go down to
    text: Old barnacles lie in drifts where the hulls were scraped. A pitch kettle is still warm.
  - name: Figurehead Garden
    go: Wander into
    text: >-
      Wooden ladies from twenty prizes are planted upright in the sand. Someone has been touching up
      their lips.
  - name: Lookout Tree
    go: Shin up
    text: >-
      A barrel is lashed in the top of a silk-cotton tree. It holds a spyglass, a cushion and a
      great many fish bones.
  - name: Shark Pool
    go: Skirt
    text: >-
      A plank has been rigged above the water, for practice. The fins come over to see who it is.
  - name: Sail Loft
    go: Climb to
    text: Flags of every navy are folded on the shelves. The black one is worn through with use.
  - name: Bat Cave
    go: Duck into
    text: >-
      The roof rustles like a silk dress. A cutlass has been stuck in the floor so long that it is
      white.
  - name: Goat Track
    go: Scramble up
    text: >-
      The path is a foot wide and the sea is a long way down. A goat in an admiral's hat declines to
      give way.
  - name: Duelling Sands
    go: Cross
    text: Two lines of footprints walk ten paces apart. Neither walks back.
  - name: Surgeon's Tent
    go: Look into
    text: >-
      The saws are laid out by size, next to the rum. A barrel of wooden legs stands ready, all of
      them left.
  - name: Coral Causeway
    go: Wade along
    text: >-
      It is dry for one hour in twelve. Crabs are going through the pockets of someone who
      miscounted.
  - name: Wreckers' Light
    go: Climb to
    text: >-
      A lantern hangs from a pole, just where a harbour ought to be. The rocks below are well
      furnished.
  - name: Prize Court
    go: Step into
    text: >-
      The judge's bench is a hatch cover on two kegs. His scales have a musket ball glued under one
      pan.
  - name: Pearl Divers' Camp
    go: Go down to
    text: Shells are heaped higher than the huts. Somebody has opened every one, and found the same nothing.
  - name: Smoking Crater
    go: Edge round
    text: The ground is hot through your soles. Somebody has left a kettle on it.
  - name: Spanish Well
    go: Make for
    text: The water is sweet, and the bucket is a helmet. Its owner's name is still inside.
  - name: Buccaneers' Graveyard
    go: Pick your way through
    text: >-
      The markers are oars, and the spelling is brave. Every grave has been dug up at least once, in
      case.
  - name: Monkey Temple
    go: Push through to
    text: >-
      Vines have pulled the old stones apart. The monkeys wear earrings, and you do not ask whose.
  - name: Tide Cave
    go: Wade into
    text: Green light wobbles on the roof. The weed on the walls goes all the way up.
  - name: Bottle Beach
    go: Walk along
    text: Every message in the ocean washes up here. Most are from the same man.

locks:
  - key: silver hook
    door: captain's door
    use: Turn the silver hook in the lock
    shut: >-
      This door came off a captain's cabin, and has a curved slot for a keyhole. He never could keep
      hold of a key, so he used what he had.
    found: A silver hook is stuck in a beam, with the straps still on it, and you work it loose.
    after: The hook goes in and round, and the captain's door opens with a growl.
  - key: keg of powder
    door: rockfall
    use: Set off the keg of powder
    shut: >-
      The roof has been brought down on purpose. No spade will shift this rockfall, but powder
      might.
    found: One small keg of powder has stayed dry, and you hoist it under your arm.
    after: >-
      You lay a train, stop your ears, and when the sky has finished falling the rockfall is gone.
  - key: ruby eye
    door: idol's gate
    use: Give the idol back its eye
    shut: >-
      A stone idol sits with its back against the gate. Some thief has had one of its ruby eyes, and
      it is in no mood for visitors.
    found: A ruby as big as a plum lies in a dead thief's hand, and you take it, meaning well.
    after: The idol looks at you with both eyes, and grinds aside from its gate.
  - key: gaoler's ring
    door: iron grating
    use: Try the gaoler's ring
    shut: >-
      An iron grating bars the way, with the king's broad arrow on its lock. It needs the gaoler's
      keys.
    found: >-
      A dog is sitting here with the gaoler's ring of keys in its mouth, and trades it for a scratch
      behind the ears.
    after: It is the last key on the ring, as always, and the iron grating squeals open.
  - key: capstan bar
    door: sea gate
    use: Ship the capstan bar
    shut: >-
      A gate of ship's timbers hangs from a chain. The capstan that lifts it has been left without a
      single bar.
    found: You find an ash capstan bar propping up a washing line, and shoulder it.
    after: You walk the capstan round, singing both parts, and the sea gate rises.
  - key: black spot
    door: brethren's door
    use: Slide the black spot under the door
    shut: >-
      A shutter opens in the door, and an eye looks out. The brethren are not at home, it says,
      except on official business.
    found: >-
      A page of scripture with a black spot on it is pinned here by a dirk, and you take it by the
      corner.
    after: >-
      There is a gasp, and a sound of many men leaving by a window, and the brethren's door drifts
      open.

monsters:
  - name: crocodile
    means: jaws
    intro: >-
      Eighteen feet of crocodile lie across the path. It has a boot stuck in its teeth, and would
      like the pair.
    attack: You jump the crocodile's tail and cut at the soft place behind its foreleg.
    defeat: The crocodile slides off backwards, with a look of having been misinformed.
    death: The crocodile takes you for a roll. It is some time before it needs to eat again.
  - name: skeleton bosun
    means: boarding axe
    intro: >-
      A heap of bones pipes itself to attention. The bosun was left here on guard, and death has not
      improved its temper.
    attack: You catch the bosun's axe on your guard and kick at its knees.
    defeat: The bosun goes to pieces, and its skull rolls off, still swearing.
    death: >-
      The bosun reads you the articles and signs you on. It is a long voyage, with no shore leave.
  - name: giant crab
    means: claws
    intro: >-
      What you took for an upturned boat gets up on eight legs. The crab has an anchor in one claw,
      and bends it.
    attack: >-
      You dodge to the front of the crab, where it cannot follow, and thrust between the plates.
    defeat: The crab goes over on its back, and you wish that you had a bigger pot.
    death: The crab takes you apart with great delicacy. It keeps the buttons.
  - name: great serpent
    means: coils
    intro: >-
      A branch lets itself down and looks you in the eye. There is a good deal more of the serpent
      still up the tree.
    attack: You slash at the serpent as the first loop comes round.
    defeat: The serpent pays itself out onto the ground like a cut cable.
    death: The serpent embraces you like a long-lost brother. You make a lump in it for a month.

keepers:
  - name: captain's parrot
    intro: >-
      A grey parrot sits on the latch. It is the only one left alive who knows the password, and it
      prefers riddles.
    right: The parrot dances on the spot and lifts the latch with one foot.
  - name: marooned cook
    intro: >-
      A sunburnt man in a goatskin holds the plank that you need. He has had years to think of this
      one.
    right: The cook throws down his hat, and then the plank.
  - name: talking skull
    intro: A skull on a pike turns to face you. It has a gold tooth and a carrying voice.
    right: >-
      The skull says that you are sharper than its last crew, and the stakes sink into the sand.
  - name: sea witch
    intro: >-
      A woman hung with shells sits in the gap, knotting the wind into a string. She does not look
      up.
    right: The witch undoes one knot, and the gate blows open.

remedies:
  - name: tot of rum
    found: You find a bottle with a tot of rum in it, and apply some to the outside as well.
  - name: limes
    found: A net of limes hangs here, and after three of them your teeth feel tighter.
  - name: surgeon's chest
    found: A surgeon has left his chest, and you use the plaster and leave the saw.
  - name: green coconut
    found: You take the top off a green coconut, and drink yourself back to life.

ways:
  - Land crabs clatter out of your road.
  - You hack through creepers that were hacked through last year.
  - The surf booms on your left hand, and then somehow on your right.
  - Someone has blazed the trees with a small, neat cross.
  - Sand gets into your boots, and then into your opinions.

scenery:
  - A frigate bird hangs overhead, waiting for someone to rob.
  - A black flag has faded to the colour of tea.
  - The tide is on the turn.

losses:
  - >-
    You miss the tide. For the rest of your life you will tell this story in taverns, and be bought
    very few drinks.
  - There is nothing for it but to row back. You take up honest work, and it is as bad as they said.

deaths:
  - Dead men tell no tales, and yours was just getting good.
  - Your share is divided among the rest, who observe a short silence.

things: [empty bottle, wooden leg, rusted cutlass, tarred hat, broken oar, cannonball, torn chart,
  cracked spyglass, coil of rope, ship's biscuit, conch shell]
sounds: [the boom of surf, a snatch of shanty, the scream of a gull, a ship's bell, a creak of
  timber, a signal gun, the chatter of monkeys]
smells: [tar, rum, gunpowder, salt fish, bilge, frangipani, tobacco, roast pig]
qualifiers: [Windward, Leeward, Dead Man's, Spanish, Dutchman's, Hidden, Sunken, Mutineers', Coral,
  Bosun's, Stormy]
halls: [Cove, Cave, Stockade, Lagoon, Jetty, Ridge, Gully, Camp, Reef, Boathouse]
beasts: [ape, boar, jaguar, iguana, ghost]
token: key
portal: gate
weapon: cutlass
tonic: cordial
chest: sea chest
treasures: [bag of doubloons, emerald cross, string of black pearls, bar of silver]
arms: [brace of pistols, Toledo rapier, blunderbuss]
traps: [a spring gun parts your hair, a net hoists you by one leg, a row of stakes swings out of the
  leaves]
captives: [cabin boy, navigator, ship's carpenter]
guard: marine
spirits: [the hanged captain, the drowned pilot, the old quartermaster]
