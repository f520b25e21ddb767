# The words of the theme gothic_horror, which common.yaml draws on.

quests:
  - title: The Last of the Harrowgates
    start: The Carriage Porch
    goal: The Tower Room
    intro: >-
      Your sister married into Harrowgate House in the spring, and by autumn her letters were in
      someone else's handwriting. The coachman will not wait. You take the poker from the porch
      grate and let yourself in.
    win: >-
      She is sitting at the window in her wedding dress, thin as a wick, and she knows you. You wrap
      her in your coat and carry her down. Behind you every clock in the house begins, at last, to
      strike.
  - title: A Bell for Marrow Hall
    start: The Lychgate
    goal: The Founder's Tomb
    intro: >-
      They buried your uncle on Tuesday with a string tied to his finger, as his will required.
      Tonight the bell at the other end began to ring. Nobody else in the village would come, so you
      have brought a lantern and a poker.
    win: >-
      The lid is already ajar. Your uncle lies quite dead, the string slack, and under his hand is
      the confession that he could not rest without your reading. You read it aloud to the end, and
      the bell is still.
  - title: The Winter Tenant
    start: The Front Steps
    goal: The Shuttered Bedroom
    intro: >-
      The house has been yours for a week, and the solicitor admits that there is a tenant, whose
      lease was signed two hundred years ago. You have come through the sleet with a notice to quit
      and, on reflection, a poker.
    win: >-
      The tenant rises from the bed to receive you, all courtesy and teeth. You walk past him and
      throw back the shutters on the dawn. When the dust has settled you lay the notice on top of
      it.

places:
  - name: Long Gallery
    go: Walk down to
    text: >-
      Eleven generations hang here in gilt frames. Every portrait has been turned to face the same
      door.
  - name: Music Room
    go: Slip into
    text: The harpsichord is under a dust sheet. One key is down, and stays down.
  - name: Nursery
    go: Climb to
    text: >-
      A rocking horse stands with its nose to the wall. The bars on the window were fitted from the
      outside.
  - name: Winter Garden
    go: Step out into
    text: >-
      Frost has killed everything under the glass except one camellia. It is blooming, and the soil
      round it is freshly turned.
  - name: Dining Room
    go: Go through to
    text: >-
      The table is laid for thirteen, and the soup has dried to a brown glaze. One napkin has been
      unfolded.
  - name: Library
    go: Go into
    text: >-
      Damp has swollen the books until they cannot be drawn from the shelves. A ladder rolls a
      little way along its rail, and stops.
  - name: Chapel
    go: Enter
    text: >-
      The pews have been stacked against the vestry door. Somebody has gone on changing the flowers.
  - name: Wine Cellar
    go: Go down to
    text: >-
      The bottles are labelled with Christian names instead of years. The last rack is empty, and
      recently dusted.
  - name: Servants' Stair
    go: Take
    text: >-
      The treads are worn to shallow bowls. On the wall a row of bells trembles without quite
      ringing.
  - name: Linen Room
    go: Look into
    text: The sheets are folded in piles by size. They are all sewn shut at one end.
  - name: Ballroom
    go: Cross to
    text: >-
      The chandeliers hang in bags, like wasps' nests. A single track of footprints waltzes through
      the dust.
  - name: Scullery
    go: Duck into
    text: >-
      A tap drips into a stone sink. The knives have been scoured so often that they are thin as
      willow leaves.
  - name: Trophy Room
    go: Venture into
    text: >-
      Stags and foxes stare from their shields. At the end of the row is a bare one, with a brass
      plate not yet engraved.
  - name: Morning Room
    go: Try
    text: >-
      A piece of embroidery lies where it was dropped. It begins as roses and goes on as the word
      no.
  - name: Bell Loft
    go: Climb to
    text: >-
      The clapper has been bound in a christening gown. Jackdaws watch you from the beams, making no
      sound at all.
  - name: Ice House
    go: Go down to
    text: >-
      Blocks cut from the lake sweat in their straw. There is a lady's glove in one of them, some
      way in.
  - name: Sickroom
    go: Tiptoe into
    text: >-
      Brown bottles crowd the night table, each with a different doctor's name. The mattress still
      keeps a narrow hollow.
  - name: Cloister
    go: Follow the draught to
    text: >-
      Rain blows in between the arches. The flagstones are gravestones, walked smooth of everything
      but the ages.
  - name: Mirror Passage
    go: Edge along
    text: >-
      Black crape covers the glasses on either side. It stirs as you pass, as if breathed on from
      behind.
  - name: Study
    go: Let yourself into
    text: >-
      The blotter holds one sentence, backwards, many hundred times. The fire has been laid with
      letters.
  - name: Box Room
    go: Squeeze into
    text: >-
      Trunks are piled to the rafters, labelled for journeys to Rome and Trieste. None of the
      governesses seems to have taken hers away.
  - name: Family Vault
    go: Descend to
    text: >-
      The coffins lie in their niches like loaves. The newest has been put in crooked, or has
      shifted.
  - name: Aviary
    go: Go out to
    text: >-
      Forty wicker cages hang open in the gloom. The floor is ankle-deep in small white feathers.
  - name: Clock Landing
    go: Go up to
    text: >-
      A tall clock ticks with its hands removed. Its case is just big enough for a child to hide in,
      and is nailed shut.
  - name: Gun Room
    go: Look into
    text: >-
      Every fowling piece is in its rack, and every one has been loaded with cut-up spoons. The
      spoons were silver.
  - name: Butler's Pantry
    go: Try
    text: >-
      A row of bells hangs on curled springs. The one for a room that burnt down is still swinging.
  - name: Schoolroom
    go: Climb to
    text: >-
      A child has copied “I did not see anything” down the whole of a slate. The hand grows older
      towards the bottom.
  - name: Priest's Hole
    go: Squeeze into
    text: There is just room to kneel. The bolt is on the outside.
  - name: Billiard Room
    go: Go through to
    text: >-
      A game stands half played under the lamp. You hear one soft click when your back is turned.
  - name: Yew Walk
    go: Go out to
    text: >-
      The hedges have met overhead. They were once clipped into peacocks, and are growing into
      something else.
  - name: Dressing Room
    go: Slip into
    text: Forty black gowns hang in order of size. The last is still pinned, and would fit you.
  - name: Coach House
    go: Cross to
    text: >-
      The family hearse has been freshly greased. There is mud on its wheels, and the mud is wet.
  - name: Still Room
    go: Duck into
    text: >-
      Jars of cordial glow along the shelves. The recipe book falls open at a page headed “for
      husbands”.
  - name: Muniment Room
    go: Let yourself into
    text: Deeds and wills are stacked in tin boxes. The same witness has signed them all for three centuries.
  - name: Boathouse
    go: Go down to
    text: One skiff knocks against the stage. The other has been filled with stones.
  - name: Widow's Walk
    go: Climb to
    text: The leads are slippery with rain. Two hands have worn the railing bright.
  - name: Bridal Chamber
    go: Tiptoe into
    text: >-
      The orange blossom has turned to brown paper. Only one side of the bed has been turned down,
      and it has been done today.
  - name: Coal Hole
    go: Crawl into
    text: >-
      Something has been digging at the back of the heap. It has thrown the coal behind it, as a dog
      would.
  - name: Organ Loft
    go: Go up to
    text: The bellows rise and fall with nobody at the handle. The pipes are only breathing.
  - name: Kennels
    go: Go round to
    text: >-
      The hounds have long gone. All their chains are stretched out straight, away from the house.

locks:
  - key: bone key
    door: ossuary door
    use: Turn the bone key
    shut: >-
      A door of yellowed panels shuts off the passage, and only when you touch it do you see that
      they are not wood. The keyhole is the shape of a finger joint.
    found: On a saucer lies a key whittled from a finger bone, and you take it in your handkerchief.
    after: The bone key bends slightly at the knuckle, and the ossuary door sighs inward.
  - key: mourning ring
    door: widow's door
    use: Press the mourning ring into the hollow
    shut: >-
      This door is draped in crape and has no handle. A small round hollow is sunk in the wood,
      where a widow might rest her hand.
    found: >-
      A jet mourning ring, plaited with grey hair, has rolled against the skirting; you slip it on.
    after: >-
      The ring sinks into its hollow, someone sobs once inside the wood, and the widow's door lets
      you by.
  - key: silver crucifix
    door: scorched door
    use: Hold up the silver crucifix
    shut: >-
      The door ahead is scorched black, except for one clean patch in the shape of a cross. It is
      too hot to touch.
    found: A silver crucifix hangs upside down from a nail, and you take it down and right it.
    after: You lay the crucifix on the clean patch, and the scorched door cools and swings back.
  - key: raven key
    door: rookery gate
    use: Try the raven key
    shut: >-
      An iron gate bars the way, wrought all over with ravens. The one on the lock has lost its
      head.
    found: You pick up a black key whose bow is a raven's head, and it nips your thumb.
    after: The raven has its head again; it croaks, and the rookery gate shudders open.
  - key: doll's eye
    door: painted door
    use: Fit the doll's eye into the socket
    shut: >-
      A little girl is painted on this door, life size, holding it shut. One of her eyes is blue
      glass, and the other is a hole.
    found: >-
      A doll's blue glass eye looks up at you from the floor, and goes on looking from your pocket.
    after: The painted girl blinks, looks you over, and lets go of the door.
  - key: wax hand
    door: chandler's door
    use: Put the wax hand on the latch
    shut: >-
      Years of candle drippings have sealed this door to its frame. On the latch is the print of a
      small left hand.
    found: >-
      Under a glass dome is a left hand modelled in wax, faintly warm, and you take it with you.
    after: The wax fingers close on the latch and lift it, and the chandler's door cracks free.

monsters:
  - name: gargoyle
    means: stone claws
    intro: >-
      What you took for fallen masonry unfolds its wings. Rainwater is still running from the
      gargoyle's mouth.
    attack: You swing the poker at the crack that the frost has opened in the gargoyle's neck.
    defeat: The gargoyle's head rolls away across the floor, and the rest is only stone.
    death: >-
      The gargoyle carries you up to the roof and sets you in its old place. By morning you have
      begun to harden.
  - name: black hound
    means: jaws
    intro: >-
      A hound as big as a calf lies across the way. Its collar bears the family crest, and its ribs
      do not move.
    attack: You go in low and bring the poker round at the hound's muzzle.
    defeat: The hound comes apart like soot in a draught, and its collar rings on the floor.
    death: The hound is very gentle, once you have stopped moving. It buries you with the others.
  - name: drowned bride
    means: cold hands
    intro: >-
      A figure in a streaming veil stands in a spreading pool. The drowned bride has been waiting
      for somebody, and you will do.
    attack: You strike at the veil, and lake water bursts over your wrists.
    defeat: The gown collapses with nothing in it but weed.
    death: The bride kisses you, and your lungs fill with the lake. It is a quiet wedding.
  - name: empty armour
    means: rusted axe
    intro: >-
      A suit of armour steps down from its plinth. Moths pour out of the visor as it raises its axe.
    attack: You jam the poker in behind the armour's knee, and heave.
    defeat: >-
      The armour goes down like a dropped tray, and one gauntlet crawls a little way and stops.
    death: >-
      The armour opens itself, piece by piece, and closes again round you. It steps back onto its
      plinth.

keepers:
  - name: speaking portrait
    intro: A portrait of a judge fills the doorway from side to side. He wets his painted lips.
    right: The judge looks disappointed, and his portrait swings aside.
  - name: marble widow
    intro: >-
      A marble widow kneels across the way, her face in her hands. She speaks through her fingers.
    right: The widow gathers in her stone skirts to let you pass.
  - name: old parrot
    intro: >-
      A bald parrot sits on the bolt of the door. It addresses you in the voice of its dead
      mistress.
    right: The parrot sidles along its perch, and draws the bolt with it.
  - name: death mask
    intro: >-
      A plaster death mask hangs on a door that has no lock. Flakes fall from it as the jaw begins
      to work.
    right: The mask smiles, which cracks it in two, and the door stands ajar.

remedies:
  - name: brandy flask
    found: >-
      A flask of brandy has been hidden here by some servant, and it puts the blood back in your
      face.
  - name: smelling salts
    found: You find a bottle of smelling salts, and one breath clears your head wonderfully.
  - name: beef tea
    found: A cup of beef tea stands on a tray, still hot; you drink it, and try not to wonder.
  - name: lint and iodine
    found: A doctor's bag gapes on the floor, with lint and iodine enough to bind your hurts.

ways:
  - Your candle leans ahead of you, as though it knew the way.
  - The boards creak under you, and again a little way behind.
  - You pass a window, and see that the house has no lights in it at all.
  - Cobwebs part across your face like a veil being lifted.
  - The wallpaper hangs in long tongues that brush your sleeves.

scenery:
  - Ivy has come in at the casement and is feeling its way along the ceiling.
  - A stain on the plaster has been painted over, and has come through again.
  - Thunder mutters over the moor.

losses:
  - >-
    The house has shut you out of its heart. You walk down the drive at dawn, and someone watches
    you all the way from an upper window.
  - >-
    Your candle gutters, and your courage with it. You will live to be old, and never sleep without
    a light.

deaths:
  - The house takes you as it took the rest. In time there is one more portrait in the gallery.
  - The cold climbs to your heart. Somewhere a maid is told to lay another place.

things: [broken rosary, child's shoe, stopped watch, wreath of wax lilies, cracked miniature,
  guttered candle, moth-eaten shawl, bundle of letters, dead starling, porcelain doll, hymn book]
sounds: [a slow dragging, a woman's humming, the tick of a beetle, a smothered laugh, the rustle of
  silk, a scratching of nails, the toll of a bell]
smells: [lilies, wet plaster, camphor, cold ashes, laudanum, turned earth, tallow, mice]
qualifiers: [North, East, Old, Blue, Sunken, Upper, Shuttered, Yellow, Dowager's, Forgotten,
  Crooked]
halls: [Parlour, Landing, Bedchamber, Pantry, Attic, Corridor, Closet, Undercroft, Oratory,
  Anteroom]
beasts: [ghoul, revenant, wolf, bat, wraith]
token: key
portal: door
weapon: poker
tonic: cordial
chest: dower chest
treasures: [garnet necklace, purse of sovereigns, pearl locket, silver christening cup]
arms: [duelling pistol, sword cane, silver carving knife]
traps: [a needle springs out at your wrist, a chandelier comes down beside you, a trapdoor drops you
  to the waist]
captives: [housemaid, young curate, governess]
guard: gamekeeper
spirits: [the first wife, the drowned heir, the old countess]
