# The words of the theme dark_fairy_tale, which common.yaml draws on.

quests:
  - title: The Brother Who Was Borrowed
    start: The Edge of the Wood
    goal: The Thorn Queen's Bower
    intro: >-
      The thing in your brother's cradle has his face, but it is made of turnip and it watches you.
      Your mother says not to be silly. So you take the woodcutter's hatchet and a heel of bread,
      and go where you have been told never to go.
    win: >-
      The Queen is asleep, with your brother in her lap like a cat. You slide the turnip child into
      his place, and she smiles and strokes it. He bawls the whole way home, and you have never
      heard anything so lovely.
  - title: The Miller's Bargain
    start: The Mill Stile
    goal: The Little Man's Hearth
    intro: >-
      Your father promised a stranger whatever stood behind the mill, thinking of the apple tree.
      You were hanging out the washing. The stranger will come for you at the new moon, unless you
      go first, with a hatchet, and find where he keeps the paper.
    win: >-
      The paper is in the tea caddy, under a great many others. You put them all on the fire, and up
      and down the country, people who were sold stand a little straighter. You do not go back to
      the mill.
  - title: The Heart in the Egg
    start: The Crossroads
    goal: The Glass Hill
    intro: >-
      The king cannot die, and has had time to become very cruel. Everybody knows that his heart is
      in an egg, and the egg is on a hill, and that the third child always finds it. You are a
      second child, but you have a hatchet.
    win: >-
      The egg is small and brown and beating. You had meant to smash it, but it is so cold that you
      hold it a moment first. Far away an old man begins to cry, and then, gratefully, stops.

places:
  - name: Gingerbread Ruin
    go: Follow the crumbs to
    text: >-
      Rain has got into the walls, and the wasps have had the roof. The oven is in excellent repair.
  - name: Spinning Room
    go: Climb to
    text: >-
      Straw is heaped on one side and gold on the other. The stool between them is worn, and sized
      for a child.
  - name: Wishing Well
    go: Go down to
    text: The pennies at the bottom have all been bitten. Something down there is saving up.
  - name: Bone Orchard
    go: Wander into
    text: The apples are red on one side only. Every tree has a ribbon round it, and a name.
  - name: Bears' Cottage
    go: Peep into
    text: There are three bowls, three chairs and three beds. There is one yellow plait, on a nail.
  - name: Goose Meadow
    go: Cross to
    text: >-
      Six geese stand in a row and look at you like brothers. One of them is wearing a shirt with a
      sleeve unfinished.
  - name: Sleeping Kitchen
    go: Tiptoe into
    text: >-
      The cook's hand is raised to box the boy's ear. It has been raised so long that a wren has
      nested in it.
  - name: Toadstool Ring
    go: Skirt
    text: >-
      The grass inside is danced down to the earth. Round the edge lie shoes, worn through, in
      pairs.
  - name: Millpond
    go: Go down to
    text: The wheel turns, though there is no stream. A comb floats out to you invitingly.
  - name: Briar Tunnel
    go: Crawl into
    text: The thorns are as long as bodkins. Princes hang among them here and there, like washing.
  - name: House in the Wood
    go: Knock at
    text: The latch is up and the bed is made. Someone has let out the nightgown a good deal.
  - name: Doorless Tower
    go: Walk round to
    text: A rope of grey hair hangs from the only window. It gives a small, hopeful twitch.
  - name: Charcoal Burner's Hut
    go: Look into
    text: >-
      His mound is still smoking. He has left a note to say that he has gone to be a king, and will
      be back for supper.
  - name: Goblin Market
    go: Slip into
    text: The fruit is so ripe that it hums. None of the prices is in money.
  - name: Juniper Tree
    go: Make for
    text: A bright bird sings in it about who killed him and who ate him. It is a very catchy tune.
  - name: Glass Coffin
    go: Go up to
    text: >-
      It is empty, and smeared on the inside with small handprints. Seven caps lie round it on the
      moss.
  - name: Cobbler's Shop
    go: Duck into
    text: Tiny hammers lie on the bench. A pair of red shoes is kicking in its box.
  - name: Frozen Ballroom
    go: Step into
    text: >-
      The clock stands at one minute to twelve. All the guests have turned to look at the stairs,
      and some are partly mice.
  - name: Hen-Legged Hut
    go: Creep up to
    text: >-
      It is roosting, with its door tucked under its eaves. The skulls on the fence have been turned
      down low.
  - name: Troll Bridge
    go: Go on to
    text: Nobody lives under it now. The goats have it, and they are worse.
  - name: Beanfield
    go: Push into
    text: >-
      One stalk has been chopped through, and lies across three parishes. There is a dent beyond it,
      with a pond in it.
  - name: Seventh Bedroom
    go: Try
    text: >-
      Six wedding dresses hang in the press. A seventh is tacked together on the stand, in about
      your size.
  - name: Crows' Parliament
    go: Venture into
    text: >-
      They fill the dead elm, and fall silent as you come. You gather that you were the business
      before the house.
  - name: Candle Cave
    go: Go down to
    text: >-
      There is a flame here for everyone alive, some tall and some guttering. You are careful not to
      sneeze.
  - name: Wolf's Larder
    go: Peep into
    text: Little cloaks hang on a row of pegs. There is one of every colour but red.
  - name: Swans' Lake
    go: Go down to
    text: Six shirts of nettles lie on the bank. One of them lacks a sleeve.
  - name: Piper's Hill
    go: Climb
    text: There is a crack in the rock, too thin for a knife. A small crutch leans beside it.
  - name: Pumpkin Patch
    go: Cross
    text: One of the pumpkins has wheels. The mice will not talk about it.
  - name: Forbidden Closet
    go: Tiptoe into
    text: >-
      It is the one room that you were told to keep out of. The floor has been scrubbed and
      scrubbed.
  - name: Tailor's Attic
    go: Go up to
    text: The looms are strung with nothing at all. You have to admit that it is beautiful work.
  - name: Straw House
    go: Pick through
    text: Most of it is in the next field. The door is still standing, and still bolted.
  - name: Match Seller's Corner
    go: Stop at
    text: The snow has melted in one small patch against the wall. It smells faintly of roast goose.
  - name: Giant's Table
    go: Scramble up to
    text: >-
      You walk between the salt and the mustard. The bread is very white, and you know what it is
      made of.
  - name: Dancing Floor
    go: Step onto
    text: A pair of red shoes is going round by itself. They are not quite empty.
  - name: Ferryman's Landing
    go: Go down to
    text: >-
      The ferryman offers you his oar, just to hold for a moment. You keep your hands in your
      pockets.
  - name: Changeling's Cradle
    go: Creep up to
    text: >-
      Something in a lace bonnet looks up at you. It asks in a deep voice whether you have any
      tobacco.
  - name: Rose Garden
    go: Wander into
    text: One stem has been snapped off short. Very large footprints have paced round and round it.
  - name: Fox's Wedding
    go: Follow the lanterns to
    text: >-
      The tables are laid under the ferns, in sunshine and rain together. All the guests are hens,
      and only now beginning to wonder.
  - name: Salt Mill
    go: Follow the sound to
    text: A little hand mill turns on top of a white hill. Nobody remembers the word that stops it.
  - name: Huntsman's Lodge
    go: Knock at
    text: >-
      A casket stands ready on the table, about the size of a heart. He has been out all night,
      looking for a pig.

locks:
  - key: golden ball
    door: frog's gate
    use: Give up the golden ball
    shut: >-
      A frog as big as a calf squats against the gate. He was promised a golden ball, he says, and
      he can wait.
    found: >-
      A golden ball lies in the mud where some princess dropped it, and you wipe it on your sleeve.
    after: The frog takes the ball in his mouth, looks no happier, and hops away from the gate.
  - key: stained key
    door: forbidden door
    use: Turn the stained key
    shut: >-
      It is a small door, and you may open any but this. A dark stain has run down from the keyhole.
    found: You pick up a little key with a stain on it, which comes back however you rub.
    after: >-
      The stained key turns eagerly, and you go through the forbidden door without looking to either
      side.
  - key: silver shears
    door: hedge of hair
    use: Cut with the silver shears
    shut: >-
      A hedge of golden hair has grown across the path, and it blunts your hatchet. Only silver will
      cut it, sings a finch.
    found: A pair of silver shears is snipping quietly to itself, and you catch it by the handles.
    after: The shears go through with a sigh, and far off somebody feels much lighter.
  - key: pat of butter
    door: crying gate
    use: Butter the hinges
    shut: >-
      The gate shrieks for its mistress whenever you touch it. In a hundred years, it sobs, nobody
      has so much as buttered its hinges.
    found: >-
      A pat of butter sits on a dock leaf, and you carry it along, since such things are always
      wanted.
    after: The crying gate is so much obliged that it opens without a sound.
  - key: milk tooth
    door: nibbled door
    use: Pay with the milk tooth
    shut: The door is studded all over with little teeth. There is one gap, at the front.
    found: Under a tiny pillow you find a milk tooth, and leave a button in exchange.
    after: The nibbled door tries its new smile, and opens wide.
  - key: bone flute
    door: listening stone
    use: Play the bone flute
    shut: >-
      A boulder with one carved ear stops the way. It will roll for nobody until it hears who did
      the murder.
    found: >-
      A flute made from a thin white bone whispers that it has something to tell, and you take it
      along.
    after: The flute sings a name, and the listening stone rolls off to see about it.

monsters:
  - name: wolf
    means: great teeth
    intro: >-
      A wolf is leaning on a tree, in a bonnet. It asks where you are going, and does not wait to
      hear.
    attack: You swing the hatchet at the wolf's middle, as woodcutters do.
    defeat: The wolf splits like a pod, and several grandmothers climb out and go home.
    death: >-
      It is dark inside the wolf, and you are not the first. You all listen for the woodcutter, but
      it is his day off.
  - name: ogre
    means: cleaver
    intro: >-
      An ogre fills the path, sniffing. It has got as far as fo, and is trying to remember the rest.
    attack: You run between the ogre's boots and chop at its heel.
    defeat: The ogre comes down full length, and will be a range of hills.
    death: The ogre grinds your bones, as it always said it would. The bread is nothing special.
  - name: scarecrow
    means: sickle
    intro: >-
      The scarecrow climbs down from its pole. It has been stuffed with straw for long enough, and
      would like to try something else.
    attack: You hack at the twine that holds the scarecrow together.
    defeat: The scarecrow blows away by handfuls, and the crows come down to gloat.
    death: >-
      The scarecrow walks home in your skin, and is a great comfort to your mother. You get used to
      the pole.
  - name: kelpie
    means: hooves
    intro: >-
      A pretty black pony stands dripping in the way. It kneels for you to mount, and when you will
      not, it shows its other teeth.
    attack: You strike at the kelpie with the cold iron of the blade.
    defeat: The kelpie falls with a splash, and soaks into the ground.
    death: Your hand sticks fast to the kelpie's mane. It is not far to the water.

keepers:
  - name: old woman
    intro: >-
      An old woman sits on the stile, shelling something that is not peas. She will shift for a
      clever child.
    right: The old woman pinches your cheek, as if for later, and moves her knees.
  - name: horse's head
    intro: A horse's head is nailed above the gate. It sighs, and says that it is obliged to ask.
    right: The horse's head says that your mother would be proud, and the gate swings wide.
  - name: cat in boots
    intro: >-
      A cat in cracked boots bars the way with a rapier. He has come down in the world, and does
      riddles now.
    right: The cat sweeps off his hat and claims to have taught you everything.
  - name: little grey man
    intro: >-
      A little grey man pops up from a molehill. He hops from foot to foot, sure that you will never
      guess.
    right: The little man stamps so hard that he goes in up to the neck, and you step over him.

remedies:
  - name: porridge
    found: A little pot has cooked one helping of porridge, and it is just right.
  - name: water of life
    found: You find a thimble of the water of life, and it goes a long way.
  - name: bread and honey
    found: Bread and honey have been left out for someone, and you decide that it was you.
  - name: green leaves
    found: >-
      A snake lays three green leaves at your feet, and where you press them your hurts are gone.

ways:
  - The trees shuffle closer when you are not looking.
  - You drop a crumb behind you, and hear it eaten.
  - The path goes over seven hills, though it takes only a minute.
  - A magpie keeps pace with you, counting.
  - White pebbles show the way, laid by someone who did not come back along it.

scenery:
  - A red cap hangs on a twig, too high for a child to have put it there.
  - The moon has come down a little to see.
  - Foxgloves nod, though you have not asked them anything.

losses:
  - >-
    So you went home, and were never quite warm again. If you have not died, you are living there
    still.
  - >-
    The wood closes like a book. You are left on the outside, with the people whom stories are not
    about.

deaths:
  - And that was the end of you. It is told to children, to make them stay on the path.
  - A rose tree grows on the spot. It has your way of leaning.

things: [bitten apple, broken spindle, iron shoe, red hood, wooden spoon, empty birdcage, straw
  doll, cracked looking glass, nettle shirt, golden feather, basket of stones]
sounds: [a lullaby, the whirr of a wheel, a far-off axe, a child's counting, a fiddle, the howl of a
  wolf, a small dry laugh]
smells: [gingerbread, leaf mould, woodsmoke, wet fur, apples, sour milk, violets, singed hair]
qualifiers: [Crooked, Weeping, Hollow, Widow's, Thorny, Moonlit, Hungry, Beggar's, Tangled, Little,
  Cold]
halls: [Glade, Cottage, Thicket, Barn, Dell, Chapel, Ford, Mill, Garden, Burrow]
beasts: [goblin, boar, hobgoblin, raven, giant]
token: key
portal: gate
weapon: hatchet
tonic: berry
chest: painted chest
treasures: [golden egg, purse that is never empty, dress in a walnut shell, pearl that was a tear]
arms: [cudgel that knows its business, iron knife, huntsman's bow]
traps: [a spindle pricks your thumb, a briar whips round your ankle, a toad spits in your eye]
captives: [goose girl, youngest prince, tailor]
guard: huntsman
spirits: [the true bride, the good mother, the drowned sister]
