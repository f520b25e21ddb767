# The words of the theme post_apocalyptic, which common.yaml draws on.

quests:
  - title: Seed Corn
    start: The Perimeter Fence
    goal: The Seed Vault
    intro: >-
      The blight took the last of the wheat, and the settlement has food until February. Old Marta
      swears that there was a seed bank under the dead city, before. You have walked nine days on
      her word, with a crowbar and one good boot.
    win: >-
      The cold has held. Foil packets fill the shelves to the roof, each with a picture of something
      that you have never tasted. You take what you can carry, and shut the door properly, for the
      next one.
  - title: The Voice on Channel Nine
    start: The Overpass
    goal: The Radio Station
    intro: >-
      Every night at dusk a woman reads the weather on channel nine, and every night it is right.
      Last week she coughed, and said that she could use some help. You took a bearing, picked up
      your crowbar, and told nobody.
    win: >-
      She is eighty years old, and has a kettle on. She shows you the barometer, the logbook and the
      switch. At dusk you clear your throat and tell whoever is out there that tomorrow will be
      fair.
  - title: Sweet Water
    start: The Dry Spillway
    goal: The Sluice Room
    intro: >-
      The river stopped in June. Somebody upstream has shut the old dam, and the children have
      started drinking from the ditch. You drew the short straw, and they gave you the best crowbar.
    win: >-
      There is nobody here, only a jammed float and a skeleton who had been trying to fix it. You
      finish the job. The whole dam hums, and you sit on the parapet and watch the water start for
      home.

places:
  - name: Supermarket
    go: Pick through
    text: >-
      The shelves were stripped before you were born. Birches have come up in the aisle marked
      Seasonal.
  - name: Traffic Jam
    go: Climb over to
    text: >-
      The cars stand bumper to bumper, all facing out of town. You have learnt not to look in the
      back seats.
  - name: Schoolroom
    go: Look into
    text: >-
      Paper suns are still taped to the windows. The date on the board is the one that everybody
      knows.
  - name: Subway Platform
    go: Go down to
    text: >-
      Black water laps at the yellow line. The sign says that the next train is due in two minutes.
  - name: Filling Station
    go: Cross to
    text: The pumps have been dug up and sucked dry. A fox has the kiosk now, and keeps it neatly.
  - name: Field Hospital
    go: Go through to
    text: Cots run in rows under the rags of a tent. The numbers on the tags get very high.
  - name: Crater
    go: Skirt
    text: The ground dips in a perfect bowl of green glass. Your counter clears its throat.
  - name: Cinema
    go: Duck into
    text: The roof is gone, and the seats face a wall of sky. Starlings are showing.
  - name: Raiders' Camp
    go: Creep up to
    text: >-
      The fire is three days cold. They left in such a hurry that they forgot the dog's chain,
      though not the dog.
  - name: Laundromat
    go: Try
    text: >-
      Someone once lived here, and kept hens in the dryers. A tally on the wall stops at four
      hundred and six.
  - name: Water Tower
    go: Climb
    text: >-
      From the ladder you can see thirty miles of nobody. The tank booms, empty, under your hand.
  - name: Library Steps
    go: Make for
    text: >-
      The books went for fuel in the first winter. One was spared and wrapped in plastic, and it is
      about bees.
  - name: Car Park
    go: Go down to
    text: >-
      The ramps spiral into the dark. Each level has been a village, and each has its own graveyard.
  - name: Church Hall
    go: Step into
    text: >-
      The noticeboard is thick with photographs, all asking the same question. Rain has made them
      into one face.
  - name: Swimming Pool
    go: Drop into
    text: >-
      Beans were grown in the deep end, in soil carried here by hand. The poles are still standing.
  - name: Checkpoint
    go: Walk up to
    text: The sandbags have burst and flowered. A helmet on a post is full of wrens.
  - name: Crashed Airliner
    go: Head for
    text: >-
      It lies across three gardens with its back broken. The little masks still dangle, turning in
      the wind.
  - name: Storm Drain
    go: Crawl into
    text: Travellers have chalked their signs along the pipe. Most of them mean keep moving.
  - name: Show Home
    go: Let yourself into
    text: >-
      The fruit in the bowl is plastic, and has tooth marks. It is the nicest room that you have
      ever been in.
  - name: Substation
    go: Edge past the fence to
    text: Bindweed has rewired the transformers. People have left offerings of batteries.
  - name: Bank Vault
    go: Go into
    text: >-
      The door was left open, since there was nothing worth taking. Banknotes make a dry, deep bed.
  - name: Playground
    go: Cut across to
    text: The slide has been taken for roofing. One swing has been oiled, and not long ago.
  - name: Rail Yard
    go: Follow the tracks to
    text: Boxcars stand rusted to the rails. Sunflowers mark the one that was carrying birdseed.
  - name: Rooftop
    go: Climb to
    text: HELP is spelt out here in white stones. Later somebody has added NEVER MIND.
  - name: Garden Centre
    go: Push into
    text: >-
      The stock has broken out of its pots and taken the roof off. Concrete gnomes keep watch from
      the undergrowth.
  - name: Fire Station
    go: Look into
    text: The doors are up and the engines are gone. They went out once, all together.
  - name: Bowling Alley
    go: Try
    text: >-
      The lanes have been dug up for firewood. The shoes are still in their pigeonholes, since
      nobody was ever that desperate.
  - name: Pharmacy
    go: Duck into
    text: >-
      The shelves were cleared in the first week. A card on the counter says to take only what you
      need, and has a bullet hole in it.
  - name: Wind Farm
    go: Cross to
    text: One turbine in thirty still turns. Somewhere, perhaps, a porch light is on.
  - name: Zoo
    go: Wander into
    text: >-
      A keeper went round and unlocked everything. Some of the hoofprints in the mud are very large.
  - name: Post Office
    go: Step into
    text: The sacks have never been opened. People come here sometimes to look for their own names.
  - name: Stadium
    go: Climb into
    text: >-
      Tents have rotted in rows across the pitch. The scoreboard has been used to count something
      else.
  - name: Motel
    go: Go along to
    text: Every door has a cross painted on it but number nine. Number nine has a welcome mat.
  - name: Scrapyard
    go: Pick through
    text: It is the one place that looks as it always did. You find it restful.
  - name: Fallen Pylon
    go: Follow the cables to
    text: It kneels in a field with its arms out. Travellers have tied rags to it for luck.
  - name: Fairground
    go: Cut across to
    text: The big wheel has rusted solid. Washing hangs from the topmost car.
  - name: Glass Field
    go: Skirt
    text: The sand here ran like toffee and set. It rings under your boots, and you do not linger.
  - name: Bus Depot
    go: Make for
    text: >-
      The buses were drawn into a ring and held for a winter. They all say that they are not in
      service.
  - name: Barber's Shop
    go: Let yourself into
    text: The mirror is whole, which is rare. You had not known about the grey.
  - name: Grain Silo
    go: Head for
    text: >-
      It booms when the wind crosses its mouth. A thin green line of wheat runs away from the crack
      in its side.

locks:
  - key: bolt cutter
    door: chained gate
    use: Use the bolt cutter
    shut: A chain as thick as your wrist is wound through the gate. Your crowbar only polishes it.
    found: >-
      Under a tarpaulin is a bolt cutter, greased by someone who meant to come back, and
      you take it.
    after: The cutter bites on the third try, and the chain pours off the gate.
  - key: car battery
    door: electric shutter
    use: Hook up the car battery
    shut: A steel shutter is down across the way. Two jump leads hang from its motor, waiting.
    found: >-
      You find a car battery wired to a scrap of solar panel, still alive, and heave it onto your
      shoulder.
    after: The motor groans, and the electric shutter rises just far enough to roll under.
  - key: colonel's tags
    door: bunker door
    use: Try the number on the colonel's tags
    shut: >-
      The bunker door has a keypad, and a scratched hint: “my service number”. It is signed by a
      colonel.
    found: >-
      A colonel's tags hang from a cross made of two rulers, and you borrow them with an apology.
    after: The last digit clicks, and the bunker door lets out a breath forty years old.
  - key: gas mask
    door: yellow tunnel
    use: Put on the gas mask
    shut: >-
      A yellow fog lies in the underpass, level as milk. The dead rats at its edge show how far you
      would get without a mask.
    found: >-
      A gas mask with an unbroken filter is hanging on a nail, and you can hardly believe your luck.
    after: >-
      You walk through the yellow tunnel with your own breath roaring in your ears, and come out
      alive.
  - key: tin of peaches
    door: toll barrier
    use: Pay with the tin of peaches
    shut: >-
      A barrier of welded bedsteads blocks the road, and a rifle pokes through it. The toll, says a
      voice, is something sweet.
    found: Behind a loose brick is a whole tin of peaches, and you manage not to open it.
    after: >-
      There is a long silence, then the sound of someone crying with their mouth full, and the toll
      barrier lifts.
  - key: crank handle
    door: floodgate
    use: Fit the crank handle
    shut: >-
      A floodgate has been wound down to the floor. The winch looks sound, but somebody has walked
      off with the handle.
    found: A crank handle has been stuck in the ground as a tomato stake, and you pull it up.
    after: It takes two hundred turns, and the floodgate comes up streaming rust.

monsters:
  - name: feral dog
    means: teeth
    intro: >-
      A dog steps out ahead of you, all ribs and scars. Its grandmother slept on somebody's bed, but
      it has not been told.
    attack: You wrap your coat round one arm and swing at the dog with the other.
    defeat: The dog decides that you cost too much, and limps away.
    death: The dog whistles up its family with one thin howl. They will get through the winter now.
  - name: army robot
    means: gun arm
    intro: A tracked machine shakes off its ivy. It is still enforcing the curfew.
    attack: You jam the crowbar into the robot's track and throw your weight on it.
    defeat: The robot turns in a circle until its battery dies.
    death: >-
      The robot gives one warning, afterwards. It adds you to a report that no one will collect.
  - name: glowing boar
    means: tusks
    intro: >-
      A boar shoulders out of the rubble, bald and faintly luminous. It has more tusks than it
      needs.
    attack: You wait for the boar to drop its head, and strike behind the ear.
    defeat: The boar ploughs a last furrow and lies still, and you know better than to eat it.
    death: >-
      The boar goes through you as it would a hedge. The grass grows very well there afterwards.
  - name: rat king
    means: hundred mouths
    intro: >-
      The floor heaves, and it is rats, knotted by the tails into one animal. The rat king turns all
      its faces to you.
    attack: You lay into the middle of the rat king, where the knot is.
    defeat: The knot parts, and the rat king abdicates in every direction.
    death: The rat king closes over your head. Nothing is wasted, these days.

keepers:
  - name: gate hermit
    intro: >-
      An old man sits on top of the barricade with his hand on the rope. He has no use for goods,
      but he misses conversation.
    right: The hermit laughs until he coughs, and hauls the gate up.
  - name: quiz machine
    intro: Someone has wired a pub quiz machine to the door. It lights up, overjoyed, and speaks.
    right: The machine plays a jingle, pays out three washers, and releases the door.
  - name: child sentry
    intro: >-
      A girl of nine looks at you down a crossbow. Raiders, she says, are too stupid for riddles.
    right: The sentry lowers the crossbow, a little sorry, and whistles the all-clear.
  - name: talking doll
    intro: >-
      A doll is nailed over the door, with wires running from its back to the bolt. Its string draws
      itself in.
    right: The doll says that it loves you, and the bolt shoots back.

remedies:
  - name: antibiotics
    found: You find a strip of antibiotics only twenty years out of date, and swallow two.
  - name: clean water
    found: A jar has been catching clean rain, and you drink until your head stops ringing.
  - name: first-aid tin
    found: A first-aid tin has been missed by everyone, and you patch yourself with real bandages.
  - name: honeycomb
    found: Wild bees have built here, and a fistful of honeycomb is worth the stings.

ways:
  - Glass crunches under your boots, however you place them.
  - You keep to the shadow of the wall, from habit.
  - Ash has drifted across the way, and yours are the only tracks.
  - A deer watches you go by, not knowing what you are.
  - The wind gets into a drainpipe and plays its one note.

scenery:
  - A billboard is still smiling about insurance.
  - A plastic bag goes by, immortal.
  - The sunset is magnificent, as they all are now.

losses:
  - >-
    You walk home with nothing. They see it from the wall, by the way you carry yourself, and nobody
    says a word.
  - You have come as far as you can. You chalk a warning for the next one, and turn round.

deaths:
  - Someone will be glad of your boot.
  - The weeds have you by midsummer. It is a quiet world, and it gets a little quieter.

things: [shopping trolley, dead phone, bicycle wheel, empty jerrycan, child's backpack, rusted
  rifle, road sign, burnt mattress, cracked solar panel, tin opener, teddy bear]
sounds: [the bark of a dog, a loose sheet of tin, a single gunshot, the cawing of crows, a slide of
  rubble, the drone of flies, a thin whistling]
smells: [wet ash, rust, petrol, nettles, burnt rubber, mould, woodsmoke, drains]
qualifiers: [Burnt, Flooded, Looted, Roofless, Overgrown, Collapsed, Boarded, Buried, Silent,
  Leaning, Blackened]
halls: [Warehouse, Motel, Diner, Garage, Pharmacy, Underpass, Office, Depot, Terrace, Arcade]
beasts: [mutant, coyote, bear, vulture, crawler]
token: key
portal: gate
weapon: crowbar
tonic: pill
chest: footlocker
treasures: [jar of coffee, box of dry matches, working torch, unopened bar of soap]
arms: [machete, shotgun with one shell, fire axe]
traps: [a shotgun on a string goes off, a snare whips your legs from under you, a rack of scrap
  comes down on your back]
captives: [scavenger, trader, runaway]
guard: raider
spirits: [the last president, the first settler, the radio man]
