# The words of the theme high_fantasy, which common.yaml draws on.

quests:
  - title: The Ember Crown
    start: The Mountain Gate
    goal: The Throne of Embers
    intro: >-
      Since the crown was carried under the mountain, no hearth in the kingdom has stayed lit past
      midnight. Three champions went after it with songs and banners. You go with your mother's
      sword, and no one to see you off.
    win: >-
      The crown lies on the empty throne, glowing like a banked fire. You lift it, and warmth runs
      out through the roots of the mountain. That night every window in the valley shines until
      morning.
  - title: The Well of First Light
    start: The Pilgrims' Stair
    goal: The Well of First Light
    intro: >-
      The young queen has slept for a year, and the physicians have begun to talk of her cousin. One
      cup from the well in the old elven citadel would wake her. You have the cup, a sword, and
      until the new moon.
    win: >-
      The water is so bright that you can see the bones of your hand through it. You fill the cup
      and carry it home without spilling a drop. The queen wakes, and asks what has been going on.
  - title: The Dragon's Debt
    start: The Broken Bridge
    goal: The Dragon's Hall
    intro: >-
      Long ago your village sheltered a wounded dragon, and was given one scale as a promise. Now an
      army is two days from the ford. You have come to the ruined hold where the dragon sleeps, with
      a sword at your hip and the scale inside your shirt.
    win: >-
      One eye opens, as wide as a millpond, and considers the scale. “I had hoped that you would ask
      sooner,” the dragon says. You ride home above the clouds, and the army thinks better of the
      ford.

places:
  - name: Hall of Banners
    go: March into
    text: >-
      The colours of forty fallen houses hang from the vault. They lift as you enter, saluting out
      of habit.
  - name: Moonlit Court
    go: Step out into
    text: >-
      It is night in this courtyard, whatever the hour elsewhere. A white hart looks up from the
      fountain and is gone.
  - name: Dwarven Forge
    go: Go down to
    text: >-
      The anvil is as big as a hay wain, and still faintly warm. A half-made axe lies on it, waiting
      for the next blow.
  - name: Scriptorium
    go: Look into
    text: >-
      Quills stand in their wells at thirty desks. One is still writing, and it has just got to your
      arrival.
  - name: Root Cellar
    go: Climb down to
    text: >-
      The roots of some vast tree have come through the roof. Small doors have been cut in them,
      with small boot scrapers.
  - name: Griffin Roost
    go: Climb to
    text: >-
      Wind pours through the open arches. The nests are woven of lances, and lined with horsehair.
  - name: Feasting Hall
    go: Go through to
    text: >-
      The benches were pushed back in a hurry. A harp by the high seat is finishing the song by
      itself, very softly.
  - name: Crystal Grotto
    go: Squeeze into
    text: >-
      Your torch comes back at you from ten thousand faces. A few of them show you older, and one
      shows you crowned.
  - name: Armoury
    go: Try
    text: >-
      The racks are bare but for the practice swords. Whoever held this place armed even the cooks.
  - name: Star Chamber
    go: Go up to
    text: >-
      Silver constellations wheel slowly across the dome. There is one among them that has not yet
      risen in the real sky.
  - name: Kings' Walk
    go: Follow
    text: >-
      Stone kings line the way with their hands on their hilts. Each is a little smaller than his
      father.
  - name: Herb Garden
    go: Wander into
    text: >-
      Rue and heartsease have burst their beds. The bees here are gold, and clink when they land.
  - name: Rope Bridge
    go: Cross to
    text: >-
      Planks sway above a gulf with clouds in it. Some kindly hand has carved the words “look ahead”
      on the first one.
  - name: Shrine of the Wayfarer
    go: Turn aside to
    text: >-
      Worn-out boots are heaped before a little smiling god. You leave him a bootlace, and feel less
      tired.
  - name: Wizard's Study
    go: Venture into
    text: >-
      A stuffed crocodile hangs over a desk scorched in rings. The chalk circle on the floor has
      been scuffed through from inside.
  - name: Underground Lake
    go: Go down to
    text: >-
      Black water stretches past the reach of your light. A boat shaped like a swan lies sunk at its
      mooring.
  - name: Tapestry Room
    go: Go into
    text: >-
      A great hunt runs round all four walls. Since you came in, the hounds have turned their heads.
  - name: Guardroom
    go: Duck into
    text: A game of dice lies unfinished on a drumhead. Somebody was about to win.
  - name: Mushroom Wood
    go: Push on to
    text: >-
      Pale caps spread overhead like the roofs of a town. Spores sift down through their blue glow,
      slow as snow.
  - name: Oath Stone
    go: Make for
    text: >-
      A grey boulder stands alone, polished by the hands of those who swore on it. It has split once
      for each who lied.
  - name: Ruined Library
    go: Pick your way to
    text: >-
      Swallows nest among the scrolls. Their young are hatching with a few words of the old tongue.
  - name: Giant's Stair
    go: Scramble up
    text: >-
      Each step comes up to your chest. Smaller folk have cut notches at one side, and their
      initials.
  - name: Treasury
    go: Look into
    text: >-
      The coffers have been emptied to the last penny. A receipt is pinned to the wall with a
      dagger.
  - name: Singing Falls
    go: Follow the sound to
    text: >-
      A river drops through the roof in three clear notes. Behind it the rock is carved with the
      words.
  - name: Minstrels' Gallery
    go: Climb to
    text: >-
      A harp stands by the rail with ivy through its strings. When the wind blows it tries to finish
      a song.
  - name: Alchemist's Cell
    go: Look into
    text: >-
      The bench, the stool and half a sandal have been turned to gold. Of the alchemist there is
      only a very fine statue.
  - name: Tiltyard
    go: Cross to
    text: Grass grows high along the barrier. The quintain swings round to face you, out of habit.
  - name: Elven Bower
    go: Step into
    text: >-
      Living birches have been coaxed into arches and stairs. It is still the spring in which their
      people left.
  - name: Oubliette
    go: Go down to
    text: >-
      Daylight falls through a grate far above. A prisoner has carved a whole city into the wall,
      and a little gate standing open.
  - name: Bell Tower
    go: Go up to
    text: >-
      The bell is cracked from lip to crown. It was rung once, for a reason that the cracks spell
      out in runes.
  - name: Mead Cellar
    go: Try
    text: The casks are as tall as cottages. Bees the size of wrens still come to visit their work.
  - name: Map Hall
    go: Go through to
    text: >-
      The realm is laid out on the floor in coloured stone. A very small rain is falling on the
      north.
  - name: Unicorn's Stall
    go: Slip into
    text: The straw has never been soiled. A silver bridle hangs on the door, bitten through.
  - name: Barrow of the First Queen
    go: Stoop into
    text: She lies with her sword broken across her knees. Someone still brings her cornflowers.
  - name: Wind Stair
    go: Brave
    text: >-
      The steps are cut in the outer wall, with nothing on the left but eagles. You go up with your
      shoulder to the stone.
  - name: Council Chamber
    go: Enter
    text: >-
      Seven chairs of seven sizes stand round a table. The smallest has been flung against the wall.
  - name: Seer's Pool
    go: Kneel at
    text: >-
      The water shows you from behind, a moment from now. You wait until it has moved before you do.
  - name: Golem Yard
    go: Pick your way through
    text: >-
      Clay giants stand in rows with their mouths open for a word. Swallows have nested in most of
      them.
  - name: Beacon Ledge
    go: Scramble up to
    text: >-
      The pyre is stacked and dry under its roof. On the next peak, a speck of a watchman is still
      waiting.
  - name: Dragonbone Arch
    go: Pass under
    text: The ribs meet sixty feet above the path. Snow will not settle on them even now.

locks:
  - key: sun medallion
    door: dawn gate
    use: Set the sun medallion in the sky
    shut: >-
      A gate of rose-coloured stone is carved with hills, birds and a morning sky. There is a round
      gap where the sun should be.
    found: >-
      A gold medallion in the shape of the sun lies here in its own small daylight, and you hang it
      round your neck.
    after: Light runs down the carved hills, the stone birds sing, and the dawn gate parts.
  - key: rune hammer
    door: dwarf door
    use: Knock with the rune hammer
    shut: >-
      The dwarves made this door without seam or keyhole. A small anvil juts from it, under runes
      that say “knock properly”.
    found: You heft a little hammer with runes round its head, and thrust it through your belt.
    after: One tap rings through the whole mountain, and the dwarf door rolls aside.
  - key: silver acorn
    door: oaken arch
    use: Plant the silver acorn
    shut: >-
      Two living oaks have grown together across the way. Between their roots is a hollow lined with
      silver, no bigger than a thimble.
    found: A silver acorn drops at your feet from nowhere, and you put it in your pouch.
    after: The oaks feel the acorn between their roots, and lean apart to give it light.
  - key: dragon's tooth
    door: wyrm gate
    use: Give back the dragon's tooth
    shut: The passage ends in a pair of bronze jaws, clenched tight. One fang is missing.
    found: You work a bronze tooth as long as your forearm out of the floor, and shoulder it.
    after: The tooth grinds home, and the wyrm gate yawns.
  - key: horn of winter
    door: wall of flame
    use: Sound the horn of winter
    shut: >-
      A sheet of fire stands from floor to roof, burning nothing. On the lintel a carved herald
      blows a horn hung with icicles.
    found: A hunting horn lies in a ring of frost, and you wrap it in your cloak before you lift it.
    after: The note comes out as snow, and the wall of flame lies down like a dog.
  - key: queen's signet
    door: royal portcullis
    use: Show the queen's signet
    shut: >-
      A gilded portcullis is down across the way. Two stone heralds hold out their palms for the
      royal seal.
    found: Something winks in a crack, and you fish out a signet ring with the old queen's arms.
    after: The heralds bow, grating a little, and haul the portcullis up between them.

monsters:
  - name: cave troll
    means: club
    intro: >-
      A troll sits in the way, picking its teeth with a spur. It looks you over and reaches for the
      salt.
    attack: You dart inside the troll's reach and cut at its knees.
    defeat: The troll sits down, says something about its mother, and turns slowly to stone.
    death: The troll finds you a little stringy. It keeps your sword for a toothpick.
  - name: wyvern
    means: barbed tail
    intro: >-
      A wyvern drops from the roof and spreads its wings from wall to wall. Venom smokes on the tip
      of its tail.
    attack: You run in under the wyvern's wing, where the scales are thin.
    defeat: The wyvern thrashes, folds up like a tent, and lies still.
    death: >-
      The sting hardly hurts. You are thinking that you will get up in a moment when the wyvern's
      shadow covers you.
  - name: barrow knight
    means: black blade
    intro: >-
      A knight in green-rusted mail salutes you. It swore to hold this passage, and nobody has come
      to say that the war is over.
    attack: You beat the knight's blade aside and lunge for the gap at its throat.
    defeat: The knight kneels, thanks you in a voice like dry leaves, and falls to dust.
    death: >-
      The knight lays you out with full honours. Then it hands you a shield, and shows you where to
      stand.
  - name: giant spider
    means: fangs
    intro: >-
      Ropes of silk cross the way, hung with helmets. Their owner lowers itself on a thread as thick
      as your wrist.
    attack: You hack through the spider's web and go for the cluster of its eyes.
    defeat: The spider draws in its legs like a closing hand.
    death: The silk is warm, and surprisingly soft. The spider hangs your helmet with the others.

keepers:
  - name: sphinx
    intro: >-
      A sphinx lies across the way with her paws crossed. She has plainly been hoping for company.
    right: The sphinx sighs, and moves her tail just enough to let you by.
  - name: door warden
    intro: A bearded face pushes out from the grain of an oak door. It clears its throat of sawdust.
    right: “Well reasoned,” says the door warden, and opens itself.
  - name: bridge imp
    intro: An imp sits on a raised drawbridge, swinging its heels. It takes its toll in answers.
    right: The imp swears in three languages and kicks the windlass loose.
  - name: white raven
    intro: A white raven perches on a chain across the path. It fixes you with one red eye.
    right: The raven bows, and the chain drops link by link.

remedies:
  - name: healing draught
    found: A stoppered vial glows red on a ledge, and when you drink it your cuts close like mouths.
  - name: elven bread
    found: >-
      You find a cake of waybread wrapped in leaves, and one bite is as good as a night's sleep.
  - name: spring water
    found: A spring wells up in a cupped stone hand, and its water washes the ache out of you.
  - name: golden apple
    found: One golden apple has been left on a napkin, and you feel younger with every mouthful.

ways:
  - Torches kindle ahead of you and go out behind.
  - The steps are cut for longer legs than yours.
  - A line of runes keeps pace with you along the wall, glimmering.
  - You wade a cold stream that runs uphill.
  - Somewhere a horn is blowing, very far away or very long ago.

scenery:
  - Moss has filled in the letters of a proud inscription.
  - A will-o'-the-wisp looks in, sees that you are busy, and leaves.
  - A sword stands in a crack of the floor, rusted past all prophecy.

losses:
  - >-
    The quest will fall to another. When the ballad is made, you are in the second verse, among
    those who turned back.
  - You come home by night, so as not to be asked. The sword goes back over the hearth.

deaths:
  - Your sword rings on the stones. The bards will get your name slightly wrong.
  - You fall with your face towards the goal. It is something, though it is not enough.

things: [dented helm, broken lance, empty quiver, cracked drinking horn, torn pennant, wizard's hat,
  cloven shield, unstrung harp, pilgrim's staff, burnt scroll, giant's button]
sounds: [a distant chanting, the ring of a hammer, the beat of great wings, a ripple of harp
  strings, a goblin's giggle, the rush of water, a roll of drums]
smells: [pine smoke, brimstone, wild thyme, old leather, mead, wet stone, incense, snow]
qualifiers: [Elder, High, Sunken, Amber, Whispering, Western, Mossy, Golden, Shattered, Hidden,
  Runed]
halls: [Hall, Gallery, Vault, Cavern, Terrace, Turret, Crypt, Court, Stair, Sanctum]
beasts: [ogre, goblin, basilisk, harpy, warg]
token: key
portal: gate
weapon: sword
tonic: potion
chest: iron-bound chest
treasures: [ruby as big as an egg, torc of red gold, bag of elven silver, jewelled chalice]
arms: [rune-cut axe, elven longbow, flame-edged dagger]
traps: [a volley of darts hisses out of the wall, a glyph flares and scorches your arm, a blade
  sweeps past at knee height]
captives: [squire, elven scout, hedge wizard]
guard: orc
spirits: [the last king, the betrayed archmage, the shield-maiden]
