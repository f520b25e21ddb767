# The words of The Archive Below. They are templates (docs/text.md) over the facts that
# `telling` in past.gg takes from the history. Nothing here changes the game.

title: The Archive Below
# For the page's colours, and the words of a death.
theme: eldritch_deep_sea

rooms:
  entrance:
    text: >-
      The stair ends, and the noise of the town ends with it. Your lamp finds a porter's bench, a
      row of hooks, and a floor that crunches. {weather}
    again: The bench, the hooks, and far above you a coin of daylight. The work is all the other way.
  gallery:
    text: >-
      Charts line the gallery from floor to vault, cut into slabs of pressed salt because paper
      would not last a winter here. {gallery_damage[gallery_damage_level]}


      Over the arch, in blue glass letters: "{court_on_flood}" Under it, gouged with a nail:
      "{guild_on_flood}" They cannot both be right. It occurs to you that neither need be.
    again: [The salt charts glitter as your lamp goes by., Your own footprints cross and recross the white floor of the gallery.]
  transept:
    text: >-
      The floor goes down three steps and does not come up again. Black water fills the transept
      from wall to wall, {transept_depth[flood_height]} Fallen vaulting makes islands in it, each
      with a collar of salt. Somewhere out in the dark, one wall is letting in the sound of the sea.


      {mark_hint[mark]}
    again: [The water has closed over every trace of you., "A drip falls, and its rings take a long time to reach the steps."]
  lift:
    text: >-
      A cage the size of a hay wagon hangs in a shaft, and beside it hangs its counterweight, a
      single block of saltstone. The old stonework is strapped and pinned all over with black iron,
      very neatly. In the brake there is a round socket as wide as your palm, and nothing in it.


      The lintel says: "{lift_inscription}"
    again: The cage ticks on its chain. The counterweight hangs above you like a held breath.
  reliquary:
    text: >-
      A long, low walk with niches on both sides. The Cartographers did not keep bones; they kept
      the instruments of their dead, each with a tag to say how far it could be trusted.
      {reliquary_damage[reliquary_damage_level]} In the last niche a lamp has been left, and a
      stool.
    again: [The tags stir on their threads as you pass., "Plumb lines, dividers, levels. They all hang perfectly true."]
  restoration:
    text: >-
      After so much ruin, the light hurts. Every surface is blue glass, seamless from floor to
      dome, and your one lamp has become a thousand. Nothing drips. Nothing is cracked. On a
      pedestal stands a plaque:


      "{plaque}"
    again: A thousand lamps lift when you lift yours. You can hear the water behind them now.
  vault:
    text: >-
      The vault is small, dry and perfectly plain. There is a lectern, and on it the Record, open
      at the year of the flood. The page has been ruled, and never written on. {vault_detail}
    again: The page is still blank, and the pen is where you left it.

weather:
  - It was raining when you came down, and your coat drips on the salt.
  - The tide is out; you have been told that you will know when it is not.
  - Somebody's hat still hangs on the third hook, furred with white.
vault_detail:
  - Two pens lie broken beside it, one blue and one white.
  - A moth has died in the gutter of the book, and been kept as carefully as everything else.
  - The ink, when you tilt the well, still moves.
gallery_damage:
  0: The flood never came this high, and every sounding is as sharp as the day it was cut.
  1: The flood licked the lowest row smooth, so that all the coasts end at your knee.
  2: The flood has melted them to the height of your chest; whole provinces have run down the wall.
reliquary_damage:
  0: It is dry here, and smells of oiled brass.
  1: The lower niches have been under water, and their brass has gone green.
  2: The sea has been through, and left the instruments heaped at one end like shells.
transept_depth:
  3: knee-deep at the edge and lying very still.
  4: waist-deep, with a slow pull in it.
  5: deep enough to float the benches, which knock together as it breathes.
mark_hint:
  plain: A white band runs round the walls, above your head, where the flood stood longest.
  faint: The walls are ringed with dozens of faint salt lines. Without the surveyors' datum you cannot tell which is the flood's.

# What is told on a way. A table by `..._holder` says who held that route.
ways:
  E_G: {link: Go down into the gallery, text: You duck under the lintel.}
  G_E: {link: Go back to the entrance, text: You climb towards the smell of rain.}
  G_T: {link: Follow the sound of water, text: "The passage slopes, and the walls begin to sweat."}
  T_G: {link: Climb to the gallery, text: You leave wet prints up the slope.}
  T_L: {link: Take the ledge to the lift, text: You edge along with your back to the wall.}
  L_T: {link: Take the ledge to the transept, text: The ledge is no wider than it was.}
  L_G:
    link: Climb the porters' stair to the gallery
    text: "{stair_up[stair_holder]}"
    again: The ninety steps have not grown fewer.
  G_L:
    link: Take the porters' stair to the lift
    text: Ninety steps, each worn to a saucer.
    shut: The porters' stair has a blue door, barred from the other side.
  T_R: {link: "{crossing_link[crossing_holder]}", text: "{crossing[crossing_holder]}"}
  R_T: {link: "{crossing_back[crossing_holder]}", text: "{crossing[crossing_holder]}"}
  G_R:
    link: Slip behind the last chart
    text: "{shortcut[shortcut_holder]}"
    shut: "{shortcut_shut[shortcut_holder]}"
  R_G: {link: Follow the draught to the gallery, text: "A slab turns on a pin, and lets you out from behind the last chart."}
  L_F:
    link: Set the counterseal in the brake and ride the lift
    text: The brake lets go. The weight goes past you without a sound, and the cage moves like something that was mended by people who loved it.
    shut: The lift will not move while the socket in its brake is empty.
  F_L: {link: Leave by the lift, text: "The weight slides by, going the other way."}
  R_F:
    link: Open the processional with the counterseal
    text: "{processional[processional_holder]}"
    shut: "{processional_shut[processional_holder]}"
  F_R: {link: Walk the processional to the reliquary, text: The blue fades from the walls behind you.}
  F_V:
    link: Step through the broken glass
    text: You turn sideways to spare your coat.
    shut: There should be a door to the vault. There is only glass, and you in it.
  V_F: {link: Go back and look again, text: The Record has waited this long.}

stair_up:
  court: There is a blue door at the top. You lift the court's bar from it, and leave it off.
  cartographers: The Cartographers kept this stair, and have chalked its gradient on every landing.
crossing_link:
  court: Swim for the reliquary, though the rope is cut (dangerous)
  cartographers: Wade along the rope to the reliquary (risky)
crossing_back:
  court: Swim back to the transept's steps (dangerous)
  cartographers: Wade back along the rope (risky)
crossing:
  court: The court cut the guide rope to keep the guild out. The floor drops away, the cold shuts on you like a door, and you land on the far side with your shins laid open.
  cartographers: The guild's rope is knotted at every fathom. It keeps you upright; it does nothing about the cold, or the edges of things under the water.
shortcut:
  court: The slab turns. Behind it the court has hung a grille with a lock of lettered rings, and you spell out ASCEND.
  cartographers: The slab turns on a pin. The way behind is long and dry, and someone has left candle ends at the corners.
shortcut_shut:
  court: A draught comes from behind the last chart, and a glint of a court word-lock. You need the trick of the slab, and the court's word.
  cartographers: A draught comes from behind the last chart, but you cannot find how it opens. The water might know.
processional:
  court: The counterseal fits, and the lettered rings take the word from the decree. The court's great doors open as if you were somebody.
  cartographers: The guild wedged the court's word-lock long ago. The counterseal alone is enough.
processional_shut:
  court: The processional's doors have a round socket, and a word-lock that wants the court's word.
  cartographers: The processional's doors have a round socket as wide as your palm.

# The anchors. Their words are the same in every game.
entrance_briefing: >-
  You are the assessor. Below you is the Archive that the sea broke into, in the twenty-seventh
  year of the Glass Regent; and at the bottom of it is a Record in which nobody has ever agreed
  what to write. The court blames the Salt Cartographers. The Cartographers blame the court. You
  are to go down, decide, and write it in.


  Your instructions end with a line in a different ink: "Whatever is written on these walls,
  somebody wanted it believed. Ask the walls themselves."

false_restoration:
  text: >-
    For a moment you believe it, and it is a great relief. Then you notice that the flame of your
    lamp is leaning, as it does in a draught, and that the hall has no opening for a draught to
    come from.
  knock:
    link: Knock on the glass
    text: >-
      It booms like a drum. You knock harder, and a pane as tall as you are slides out and bursts.
      {behind_the_glass}
  tally:
    link: Hold the wage tally up to the plaque
    text: >-
      The plaque thanks the court. The tally has two hundred notches, and not one was paid. As you lean in
      to read the plaque again, the pedestal rocks, topples, and goes through the wall as if through pond ice.
      {behind_the_glass}
  letter:
    link: Read the confession aloud
    text: >-
      It seems only fair that the court should hear it. Your voice comes back from the dome, and
      then, a moment late, from somewhere behind the wall. You put your shoulder to the place.
      {behind_the_glass}
  relic:
    link: Try {relic} on the wall
    text: "{relics[relic_id].on_glass} {behind_the_glass}"
behind_the_glass: >-
  Behind it is the real hall: split from floor to dome, hung with weed, running with water.
  Nothing was restored. They built a blue box inside the ruin, and stood in it. At the back of the
  ruin is a small, plain door.

vault_account:
  text: What is written here will be copied for as long as there are clerks. There is room for one account.
  court:
    link: "Write the court's account: the Cartographers' boring let in the sea"
    title: The Court's Account
    text: "{curator} \"{last_words.court}\"\n\n{court_ending[blame]}\n\n{ledger}"
  cartographer:
    link: "Write the Cartographers' account: the Regent's quarry let in the sea"
    title: The Cartographers' Account
    text: "{curator} \"{last_words.cartographer}\"\n\n{guild_ending[blame]}\n\n{ledger}"
  uncertain:
    link: Write that neither has proved its case
    title: The Open Account
    text: "{curator} \"{last_words.uncertain}\"\n\n{open_ending[blame]}\n\n{ledger}"
curator: The curator, whom you had taken for part of the shelving, leans over and blots the page.
court_ending:
  cartographers: >-
    It is true, and you did not enjoy writing it. They bored the {bore} wall, and the
    {breach} wall gave. A liar can be right; so you add, in the margin where no clerk can leave it
    out, who mended the lift and what is behind the glass.
  court: >-
    It reads very well. The court sends a blue glass inkstand. Years later, on the edge of sleep,
    you see the water again, and which wall it came from: the {breach}, where the quarry was. The
    last of the Cartographers has by then been dismissed on your authority.
  sea: >-
    It reads very well, and the guild is fined for a hole in the {bore} wall. That hole is still
    there, stopped with lead, and has never let in a drop. The {breach} wall goes unwatched.
guild_ending:
  court: >-
    It is the plain truth. The court dug behind the {quarry} wall until there was not enough wall,
    and the {breach} wall gave. Nobody ordered a flood; they only ordered more glass. When you come
    up into the day, an old woman with chalk in the creases of her hands is sitting on the top step.
    She reads your face, and nods, and goes home.
  cartographers: >-
    They were cheated, and you wrote as if that made them right. But the sea came through the
    {breach} wall, where they had bored. The guild carries your account through the streets. One
    old surveyor will not walk with them; she had hoped that somebody would measure properly.
  sea: >-
    It was a satisfying thing to write. The quarry behind the {quarry} wall is filled in, with
    speeches. But it was the {breach} wall that gave, where nobody had dug at all, and the tide
    still leans on it twice a day.
open_ending:
  sea: >-
    They bored the {bore} wall and quarried the {quarry}, and the sea came through the {breach},
    which nobody had touched. That is what you have written. Both sides are furious, since each has lived for
    years on the other's guilt. In the spring, not speaking, they send masons.
  court: >-
    It is a careful page, and nobody can fault it. The court finds doubt quite as comfortable as
    innocence. Behind the {breach} wall, where the sea came in, they are thinking of reopening the
    quarry.
  cartographers: >-
    It is a careful page, and perhaps a kind one. The hole that the guild bored in the {breach} wall
    stays out of the Record. They know, of course. They would rather have been measured than spared.

# The storylets.
salt_measure:
  link: Study the survey of the transept
  title: The Salt Measure
  text: >-
    It is the largest slab in the gallery, and the only one with a margin for doubts. The transept
    is drawn with three walls to the sea: north, east and west. A brass stud marks the datum from
    which every height was taken. Beside a small drilled dot, the surveyor has written:


    "{guild_on_survey}"


    Nobody made them record that. As you take a rubbing, more comes up in the corner, in a younger
    hand: "{gallery_scratch}"
  item: a rubbing of the survey
  note: The Cartographers bored into the {bore} wall.

sealed_ascent:
  link: Read the decree on the cage
  title: The Sealed Ascent
  text: >-
    A plate of blue glass, bolted over an older notice about keeping your hands inside.


    "{court_on_decree}"


    One word, ASCEND, is worn bright, as if by people reminding themselves of it. Lower down, a
    later hand has chalked a circle the size of the empty socket, and beside it: "Gone to lie with
    the other honest instruments."
  item: a copy of the decree
  note: The court quarried behind the {quarry} wall. Its word is ASCEND.

tide_argument:
  link: Read the tide mark
  title: The Tide's Argument
  text: >-
    {mark_reading[mark]} At the gallery end, the line dips into a neat notch, where water once ran
    away behind a slab that is not as solid as it looks. You will know where to push.


    The mark is not level. It must stand highest where the sea came in, and that is out beyond your
    light.
  wade:
    link: Wade out and follow it to the breach (it will hurt)
    text: >-
      The cold gets into your teeth. You go from island to island with the lamp held high, and the
      white line climbs, and climbs, and ends at a hole like a shout. It is in the {breach} wall.
      Water takes no side, and you sketch what it says.
  stay:
    link: Stay on the steps, and keep your skin whole
    text: You have seen what this water does to stone. There may be a drier witness somewhere.
  item: a sketch of the breach
  note: The sea came through the {breach} wall.
mark_reading:
  plain: No one composed this inscription, and no one has been able to revise it.
  faint: You measure up from the surveyors' brass stud, and one line among the dozens stands out as the flood's.

borrowed_iron:
  link: "{camp_link[camp]}"
  title: Borrowed Iron
  text: >-
    {camp_found[crossing_holder]} Forty people slept here while they mended the lift. They left a
    kettle, a child's shoe, and their wage tally: a bar of the Regent's iron, with a notch filed in it
    for every day's work. Along the edge:


    "{guild_on_repair}"
  rest:
    link: Take the tally, and boil their kettle
    text: The stove draws at the first try, as you knew it would. You drink something hot among people who are not there, and feel better.
  item: the wage tally
  note: The Cartographers mended the lift, and were not paid.
camp_link:
  gallery: Look behind the map presses
  transept: Climb to the dry loft over the steps
  lift: Look in the winding room
camp_found:
  court: The court's men searched this place, but they could not read a surveyor's mark. You can, now, and you lift the right stone.
  cartographers: Nobody has disturbed it.

reliquary_confession:
  link: Sit down at the last niche
  title: A Confession
  text: >-
    Among the dividers lies a disc of iron and saltstone, as wide as your palm. It has a tag like
    all the rest, and the tag says "Reliable". Under it is a letter.


    "{guild_on_schism} I thought that they would come and ask for it, and then we should have to
    talk. It has been six years. They have built another door. {confessor}"
  carry:
    link: Take her letter for the Record
    text: You fold it into your notebook. She wrote it to be read, and has been kept waiting.
  leave:
    link: Leave her the letter, and rest on her stool
    text: Not everything is evidence. You sit until your hands stop shaking, and put the letter back as it was.
  item: the counterseal
  note: A disc of iron and saltstone. It frees the lift, and the processional.
  letter: the confession
  letter_note: A Cartographer hid the counterseal, and hoped to be asked for it.
confessor:
  - I have checked this letter twice and find no error in it, except the whole.
  - Whoever you are, oil the chain before you ride.
  - I am told that I was right. It is less company than you would think.

kept_witness:
  link: "{hiding_link[hiding]}"
  title: The Kept Witness
  text: >-
    When the restorers came to make everything beautiful, somebody put one thing where they would
    not find it. You unwrap {relic}. {relics[relic_id].witness}
  note: It shows that the sea came through the {breach} wall.
hiding_link:
  gallery: Feel behind the chart of the outer shoals
  transept: Reach under the third step
  lift: Search the pit below the counterweight
  reliquary: Open the niche that has no tag
relics:
  bell:
    witness: >-
      Three such bells hung in the transept, one on each wall, to ring if the stone moved. This one
      rang until its clapper wore through the lip. It is stamped "{breach}".
    on_glass: You ring it once. The whole hall takes up the note, holds it, and cannot bear it; a pane comes down in a sheet.
    rumour: "On the back of the letter: \"The bell that rang is in {hiding_name}. They would have melted it.\""
  lens:
    witness: >-
      It was ground to watch the walls from a dry gallery, and the sun of that last morning has
      burned its setting into the mount. It was trained on the {breach} wall. Somebody at court was
      looking straight at it, and afterwards could not bring himself to break the glass.
    on_glass: Through it, the seamless wall is all seams. You put your thumb on one and push.
    rumour: "A page has scratched on the bolt: \"His lens is in {hiding_name}. I was told to lose it.\""
  staff:
    witness: >-
      It stood in the middle of the transept, with a compass rose on its cap. One face is scoured to
      bare wood by the first rush of the sea, and it is the face that looked {breach}.
    on_glass: You only mean to take a sounding. It goes in up to the two-fathom mark.
    rumour: "Inside the kettle's lid: \"Tide staff safe in {hiding_name}. Tell nobody in blue.\""
