# The narrator's prose that all themes share: the slots, and how they draw on a theme's own words.
# docs/narrator.md explains the entries, and docs/text.md the templates.

# The story

quest: "{quests[story]}"
story_title: "{quest.title}"
title_start: "{quest.start}"
theme_intro: "{quest.intro}"
repeat_start: "You are back at {here}, where you began."
text_start: "{theme_intro}"
title_win: "{quest.goal}"
describe_win: "{quest.win}"
text_win: "{describe_win}"

title_loss: [Turned Away, The Way Shut, Empty-Handed, Too Late, So Near]
describe_loss: "{losses}"
again_describe_loss: "{giving_up}"
text_loss: "{describe_loss}"
again_text_loss: "{giving_up}"
giving_up:
  - "You turn your back on the {lock.door}, and leave {quest.goal.mid} to someone else."
  - "You sit by the {lock.door} until hope runs out, and then you begin the long walk home."
  - "You will think of the {lock.door} for years, and of what might have lain beyond."
describe_death: "{deaths}"
again_describe_death: "Your story ends among the shadows, beside {things.a}."

# Places. Once a theme's own run out, more are put together from its words.

all_places:
  once: "{places}"
  then:
    name: "{qualifiers} {halls}"
    go: [Go on to, Make for, Head for, Cross to, Try, Find your way to]
    text: "{first_sight} {second_sight}"
place: "{places_by[plain]}"
places_by: {true: {text: "{first_sight} {second_sight}"}, _: "{all_places[id]}"}
here: "{label.title.mid|from.title.mid|from.mid|this_place}"
this_place: this place
there: "{to.title.mid|to.mid|next_place}"
next_place: the next place
first_sight:
  - "{things.a.cap} lies {spots}."
  - "Someone has left {things.a} {spots}."
  - "Your eye is caught by {things.a} {spots}."
  - "All that remains here is {things.a}, {spots}."
  - "You find {things.a} {spots}, and leave it there."
second_sight:
  - "From {whence} comes {sounds}."
  - "You stop, and hear {sounds} from {whence}."
  - "The air smells of {smells}, and beneath that of {smells}."
  - "A draught from {whence} brings the smell of {smells}."
  - "For a moment you hear {sounds}, and catch the smell of {smells}."
  - "{scenery}"
spots: [on the far side, near the way in, in plain view, in one corner, on a ledge,
        in the deepest shadow, off to one side, in a hollow, under some debris]
whence: [somewhere overhead, the way you came, far below, somewhere behind you, up ahead, close by,
         a long way off]

title_other: "The {place.name}"
title_room: "{title_other}"
title_dead_end: "{title_other}"
title_key: "{title_other}"
title_potion: "{title_other}"
text_other: "{place.text}"
describe_room: "{place.text}"
repeat_room:
  - "You are back at {here}."
  - "Your steps have brought you round to {here} again."
  - "Nothing has changed at {here} since you left."
  - "You know your way about {here} by now."
  - "You come to {here} once more."
  - "You retrace your own tracks through {here}."
repeat_dead_end: "{repeat_room}"
describe_scenery: "{scenery}"
again_describe_scenery: "{second_sight}"
describe_fork: "{place.text} {forking}"
forking:
  - The way divides here.
  - You will have to choose.
  - "More than one way leads out of {here}."
  - "Nothing in {here} says which way is right."
describe_dead_end: "{place.text} {no_further}"
text_dead_end: "{describe_dead_end}"
no_further:
  - There is no way on from here.
  - You go round twice, and find no other way out.
  - The only way out is the way you came in.
  - You can go no further this way.
  - This is as far as the way goes.
  - You will have to turn back.
  - "The way ends at {here}."
  - "Nothing lies beyond {here}."
  - "You search {here} for another exit, in vain."
describe_clue: "{place.text}\n\n{hidden_way}"
hidden_way:
  - A rough plan is scratched low on the wall, and it shows a way that you walked straight past.
  - Someone has drawn an arrow here, with a note of where to press. You learn it by heart.
  - Scuff marks run up to a blank wall and stop, and now you know what to look for.
  - "A scrap of a map, dropped in {here}, marks a hidden way."
  - "Whoever last came to {here} left directions to a hidden way."
describe_passage: "{ways}"
again_describe_passage: "On the way you pass {things.a}, and hear {sounds}."

# Buttons

button_passage: "{ways_by[to_plain]}"
ways_by: {true: "Go to {there}", _: "{towards[to.type]}"}
again_button_passage: "{approaches} {there}"
describe_take_passage: "{button_passage}"
again_describe_take_passage: "{again_button_passage}"
button_approach: "{button_passage}"
again_button_approach: "{again_button_passage}"
approaches: [Go on to, Make for, Head for, Take the long way to, Take the narrow way to,
             Edge towards, Hurry to]
towards:
  door: "Approach {there}"
  win: "Press on to {there}"
  start: "Go to {there}"
  choice: ["Face {there}", "Take your chances with {there}", "Try to get past {there}"]
  puzzle_intro: "Approach {there}"
  setpiece_exit: [Pass through quietly, Take the quiet way]
  setpiece_step: "{button_continue}"
  death: "{button_continue}"
  loss: Turn away
  _: "{all_places[to_id].go} {there}"
button_retreat: "{retreats[label.type]}"
again_button_retreat: "{returning} {there}"
retreats:
  retreat: "Flee to {there}"
  consolation: Give up and turn away
  _: "Go back to {there}"
returning: [Return to, Circle round to, Double back to, Cut back to]
button_return: "{returning} {there}"
button_shortcut: "Take the hidden way to {there}"
button_continue: "{continuing[from.type]}"
again_button_continue: "{going_on[from.type]}"
going_on: {random: Continue, _: [Go on, Press on, Carry on, Keep going, Move on, Push on]}
continuing: {distractor: "Go back to {there}", _: Continue}
button_decline: [Keep out of it, Have no part in it, Walk on by]
link_other: "{button_passage}"
again_link_other: "{again_button_passage}"
link_backtrack: "{button_retreat}"
link_retreat: "{button_retreat}"
link_return: "{button_return}"
link_consequence: Continue
link_setpiece: Continue
link_choice: "{choosing[from.type]}"
choosing: {puzzle_intro: "{button_answer}", choice: "{tactics[label.flavor]}", _: "{link_other}"}
tactics: {defensive: "{button_defend}", hold-position: "{button_defend}", _: "{button_attack}"}

# Locks

all_locks:
  once: "{locks}"
  then:
    key: "{badge} {token}"
    door: "{badge} {portal}"
    shut:
      - "The way is barred by {portal.a} that bears {badge.a} above its lock."
      - "You come to a locked {portal}, with {badge.a} painted across it."
      - "{portal.a.cap} stands shut before you, marked with {badge.a}."
    found:
      - "{token.a.cap} marked with {badge.a} lies {spots}, and you pocket it."
      - "You take {token.a} that bears {badge.a} from its place {spots}."
    use: "Use the {lock.key}"
    after:
      - "The two {badge.s} meet, and the {portal} gives."
      - "The {lock.key} fits, and the way is open."
badge: "{tints[pair]} {emblems[pair]}"
tints: [red, white, black, green, blue, yellow, grey, violet, orange, gold, silver]
emblems: [owl, stag, moth, heron, fox, eel, bee, hare, crab, wren, boar, toad, swan, adder, ram,
          thistle, acorn, crescent, comet, anvil, arrow, bell, wheel, ladder, feather, eye, hand,
          flame, tower]
lock: "{all_locks[pair]}"
title_door: "The {lock.door.heading}"
describe_door: "{shut_texts[to.title]}"
shut_texts: {none: "{lock.shut}", _: "{still_shut}"}
still_shut:
  - "You cannot get past {here} yet."
  - "Nothing that you carry will get you past {here}."
  - "Whatever it takes to pass {here} must be somewhere else."
text_door: "{lock.shut}"
repeat_door: "You stand before {here} again."
open_door: "Nothing stops you at {here} now."
relink_other: "{relinks[from.type]}"
relinks: {door: "{if_passed[label.prereq.pairId]}", _: ""}
if_passed: {none: "", _: "{button_passage}"}
closed_other: "{closed_by[from.type]}"
closed_by: {door: "{if_locked[label.prereq.pairId]}", _: ""}
if_locked: {none: "", _: "{still_shut}"}
describe_key: "{place.text}\n\n{lock.found}"
text_key: "{describe_key}"
name_key: "the {lock.key}"
about_key: "You found it in {here}."
repeat_key: "{emptied}"
emptied:
  - "There is nothing more to take from {here}."
  - "You have had all that there was to find at {here}."
  - "You look round {here} again, and find nothing new."
describe_unlock: "{lock.use}"
describe_after_unlock: "{lock.after}"

# Battles

all_monsters:
  once: "{monsters}"
  then:
    name: "{tempers[group]} {beasts[group]}"
    means: [teeth, claws, full weight]
    intro:
      - "{monster.name.a.cap} looks up from {things.a}, and decides that you are more interesting."
      - "What you took for a shadow stands up, and is {monster.name.a}."
      - "The tracks that you have been following end at {monster.name.a}."
      - "You hear {sounds}, and when you turn back there is {monster.name.a} in your way."
      - "There is only room for one to pass here, and {monster.name.a} is coming the other way."
      - "You smell {smells}, and then you see the {monster.name} watching you."
      - "{monster.name.a.cap} has made its lair here, and it has heard you."
    attack:
      - "You rush the {monster.name} with your {weapon} raised."
      - "You feint to the left of the {monster.name}, and strike to the right."
      - "You shout, mostly for your own benefit, and go for the {monster.name}."
      - "You close with the {monster.name} before you can think better of it."
    defeat:
      - "The {monster.name} drops, and does not get up."
      - "Your last blow sends the {monster.name} dragging itself into the dark."
      - "The {monster.name} looks surprised, and then it looks like nothing at all."
      - "When the dust settles you are standing, and the {monster.name} is not."
    death:
      - "The {monster.name} is the last thing that you see."
      - "No one will ever learn that it was {monster.name.a} that stopped you."
      - "The {monster.name} waits until you are still, and goes back to what it was doing."
      - "You had thought that it would be something grander than {monster.name.a}."
      - "Your {weapon} falls from your hand, and the {monster.name} stands over it."
tempers: [gaunt, scarred, one-eyed, pale, bloated, ragged, hulking, starved, ancient, blind, mottled]
monster: "{all_monsters[group]}"
foe: "the {monster.name}"
title_choice: "The {monster.name.heading}"
title_random: "{title_choice}"
title_death: "Your Last Fight"
describe_monster_intro: "{monster.intro}"
text_choice: "{battle_states[label.state]}"
battle_states: {advantage: "{describe_monster_advantage}", _: "{describe_monster_intro}"}
repeat_choice: "{rematches[label.state]}"
rematches:
  advantage: "{foe.cap} is off balance again."
  _:
    - "{foe.cap} still bars the way."
    - "{foe.cap} turns to face you once more."
    - "You and {foe} take each other's measure again."
finish_choice:
  - "{foe.cap} has nothing left, and one more blow ends it."
  - "You put an end to {foe}, and stand a moment getting your breath."
  - "{foe.cap} tries once more to rise, and you see to it that it does not."
describe_monster_advantage:
  - "{foe.cap} is off balance, and for a moment its guard is down."
  - "You have {foe} backed against the wall, and it knows it."
  - "{foe.cap} is slow to recover, and you will not get a better chance."
  - "Now it is {foe} that gives ground."
describe_monster_attack: "{monster.attack}"
describe_monster_defend:
  - "You plant your feet and let {foe} come to you."
  - "You keep your {weapon} between yourself and {foe}, and wait."
  - "You give a step, then another, watching {foe} for a mistake."
  - "You cover up as {foe} comes at you with its {monster.means}."
text_random: "{battle_rolls[label.flavor]}"
repeat_random: "{next_rounds[label.flavor]}"
next_rounds:
  defend: ["You brace yourself for {foe} again.", "Once more you wait for {foe} to move first."]
  _: ["You go for {foe} again.", "You see another opening, and close with {foe}."]
battle_rolls: {defend: "{describe_monster_defend}", _: "{describe_monster_attack}"}
describe_monster_retreat:
  - "You back away, and {foe} lets you go."
  - "You run, and {foe} follows only as far as the threshold."
  - "You slip out of reach before {foe} can close with you."
describe_monster_defeat: "{monster.defeat}"
describe_monster_death: "{monster.death}"
text_death: "{describe_death}"
again_text_death: "{again_describe_death}"
button_attack: "{attacking[from.state]}"
attacking: {advantage: Press the attack, _: "Attack {foe}"}
button_defend: "{defending[from.state]}"
defending: {advantage: Hold your position, _: Stand on your guard}
crossing_retreat: "{fleeing[from.type]}"
fleeing: {choice: "{describe_monster_retreat}", _: ""}
crossing_consequence: "{blows[label.role]}"
recrossing_consequence: "{later_blows[label.role]}"
later_blows:
  attack-stalemate:
    - "You trade another blow with {foe}, and both of you feel it."
    - "You mark {foe} again, and again it costs you."
  attack-advantage: "Again you get the better of {foe}."
  defend-stalemate: "Neither you nor {foe} can find a way through."
  defend-advantage: "{foe.cap} makes the same mistake again."
  _: ""
relink_consequence: "{ways_past[label.role]}"
ways_past:
  attack-victory: "{past_foe}"
  defend-victory: "{past_foe}"
  _: ""
past_foe: "Go on to {there}, past the beaten {monster.name}"
blows:
  attack-stalemate:
    - "You hurt {foe}, but it pays you back with its {monster.means}."
    - "Your blow lands, but {foe} is just as quick."
    - "You and {foe} break apart, each the worse for it."
  attack-advantage:
    - "You catch {foe} squarely, and it reels."
    - "Your {weapon} finds a weak spot, and {foe} staggers."
    - "{foe.cap} strikes too high, and you hit it hard from below."
  attack-victory: "{describe_monster_defeat}"
  attack-death:
    - "You overreach, and {foe} is waiting."
    - "Your foot slips, and {foe} needs nothing more."
    - "{foe.cap} is faster than you thought."
  defend-stalemate:
    - "You turn {foe} aside, and no harm is done to either of you."
    - "{foe.cap} tests your guard and draws off."
    - "{foe.cap} misses you by a hand's breadth."
  defend-advantage:
    - "{foe.cap} lunges too far, and stumbles past you."
    - "You step aside, and {foe} hits the wall instead."
    - "{foe.cap} wears itself out against your guard."
  defend-victory:
    - "{foe.cap} comes on once too often, and your {weapon} is ready."
    - "You wait for your one opening, take it, and step over {foe}."
    - "{foe.cap} loses heart before you do, and leaves you the way."
  defend-death:
    - "{foe.cap} breaks through your guard."
    - "You hold {foe} off twice, but not a third time."
    - "Your arm tires before {foe} does."
  _: ""

# Puzzles

all_keepers:
  once: "{keepers}"
  then:
    name: "{stuffs[group]} {effigies[group]}"
    intro:
      - "{keeper.name.a.cap} looks down on a closed gate, and speaks as you come near."
      - "Your hand is on the latch when {keeper.name.a} opens its eyes."
      - "The way is shut, and the {keeper.name} beside it has a question for you."
      - "{keeper.name.a.cap} is set in the middle of the door, where the handle ought to be. It clears its throat."
      - "You knock, and are answered by {keeper.name.a} in a niche above your head."
      - "Somebody has hung a coat on the {keeper.name} that guards this door, and a muffled voice comes from under it."
      - "A bar drops across the way, and {keeper.name.a} asks you not to take it personally."
      - "The wall by the {keeper.name} is covered with other people's guesses, all crossed out."
    right:
      - "The {keeper.name} falls silent, and the way opens."
      - "Something unlatches behind the {keeper.name}, and you pass."
      - "“At last,” says the {keeper.name}, and you hear the bolts draw back."
      - "The {keeper.name} looks for a flaw in your answer, finds none, and lets you by."
      - "The {keeper.name} asks you not to tell the others, and opens the way."
stuffs: [brass, stone, iron, glass, copper, painted, tin]
effigies: [mask, head, bird, lion, child, judge, serpent, twin]
keeper: "{all_keepers[group]}"
riddle: "{riddles[group]}"
title_puzzle_intro: "The {keeper.name.heading}"
describe_puzzle_intro: "{keeper.intro} “{riddle.text}”"
text_puzzle_intro: "{describe_puzzle_intro}"
button_answer: "“{answers[label.correct].cap}”"
again_button_answer: "“{stray_answers[label.correct].cap}”"
answers: {true: "{riddle.right}", _: "{riddle.wrong}"}
stray_answers: {true: "{riddle.right}", _: ["{riddle.wrong}", "{spare_answers.a}"]}
spare_answers: [spoon, saddle, barrel, goose, hammer, pillow, turnip, kettle, thimble, plough,
                bucket, button, basket, fiddle, walnut, apron]
describe_puzzle_right: "{keeper.right}"
crossing_choice: "{answered[label.correct]}"
answered: {true: "{describe_puzzle_right}", _: ""}
relink_choice: "{once_answered[label.correct]}"
once_answered: {true: "Go past {here} to {there}", _: ""}
title_distractor: A Wrong Answer
describe_puzzle_wrong:
  - "The {keeper.name} lets your answer hang in the air, and the way stays shut."
  - "“No,” says the {keeper.name}, and will not speak again until you have gone away."
  - "Nothing happens, and the {keeper.name} makes it plain that nothing will."
  - "The {keeper.name} repeats your answer slowly, so that you can hear how it sounds."
  - "“Others have said that,” says the {keeper.name}, and sends you back the way they went."
  - "You know that it is wrong as soon as the {keeper.name} has heard it."
  - "The {keeper.name} advises you to take a walk and think again."
text_distractor: "{describe_puzzle_wrong}"
riddles:
  - text: I speak only when spoken to, and I never have a thought of my own. What am I?
    right: an echo
    wrong: [a shadow, a bell, a dream]
  - text: I stand tallest when I am new, and I weep for as long as I work. Name me.
    right: a candle
    wrong: [a willow, a fountain, a tower]
  - text: You leave one of me behind with every step, yet you never run short. What is it you leave?
    right: a footprint
    wrong: [a coin, a friend, a shoe]
  - text: I keep whole seas and am never wet, whole cities and am never crowded. What can I be?
    right: a map
    wrong: [a cloud, a ship, a bottle]
  - text: Take from me and I grow; give to me and I am gone. Tell me my name.
    right: a hole
    wrong: [a fire, a tree, a heap]
  - text: I lie at your feet all day and weigh nothing, and when the lamp goes out I leave you. Who am I?
    right: a shadow
    wrong: [a dog, a carpet, a stone]
  - text: One of you can keep me, two of you may, but tell me to all and I am no more. Say what I am.
    right: a secret
    wrong: [a song, a law, a joke]
  - text: I run all my life and never leave my bed. What do they call me?
    right: a river
    wrong: [a horse, a rumour, a road]
  - text: You throw me away when you need me, and take me back when you are done. What is my name?
    right: an anchor
    wrong: [a sail, an oar, a lantern]
  - text: I have one eye and see nothing, and my tail grows shorter with every step. Who goes there?
    right: a needle
    wrong: [a storm, a mouse, a keyhole]
  - text: I am the only thing that you break just by naming it. Name me, then.
    right: silence
    wrong: [sleep, glass, bread]
  - text: Feed me wood and I grow strong; give me water and I die. Which am I?
    right: fire
    wrong: [rust, moss, frost]
  - text: I have a spine but no bones, and leaves but no root. Can you tell what I am?
    right: a book
    wrong: [a fern, a fish, a hedge]
  - text: I show every face that comes to me, and remember none. What would you call me?
    right: a mirror
    wrong: [a portrait, a mask, a coin]
  - text: I was given to you, and I am yours, yet others use me more than you do. What have you got?
    right: your name
    wrong: [your breath, your voice, your heart]
  - text: I am always a day's march ahead of you, and no one has ever caught me up. When am I?
    right: tomorrow
    wrong: [yesterday, midnight, winter]
  - text: I go from the cellar to the roof and back all day, and never move. Have you guessed?
    right: a staircase
    wrong: [a servant, a spider, a bucket]
  - text: I have no lid, no hinge and no door, and you must ruin me to reach my gold. What holds it?
    right: an egg
    wrong: [a purse, a coffin, a kettle]
  - text: Two rooms and one narrow door, and when all have gone downstairs you turn the house over. What house?
    right: an hourglass
    wrong: [a beehive, a windmill, a bellows]
  - text: Whoever builds me hopes not to need me, and whoever lies in me never complains. What is built?
    right: a coffin
    wrong: [a cradle, a hammock, a prison]
  - text: I have a row of teeth and never eat, and I go through your hair each morning. Know me?
    right: a comb
    wrong: [a saw, a razor, a ribbon]
  - text: You can hold me without hands, but not for long. What do you hold?
    right: your breath
    wrong: [your sword, your cup, your hat]
  - text: I grow downward from my root, all winter, and the spring is my death. What grows so?
    right: an icicle
    wrong: [a carrot, a snowdrop, a beard]
  - text: I carry my house wherever I go, and I write my road in silver. Who is the traveller?
    right: a snail
    wrong: [a tortoise, a pedlar, a comet]

# Things to find

all_remedies:
  once: "{remedies}"
  then:
    name: "{tints[id]} {tonic}"
    found:
      - "{remedy.name.a.cap} has been left {spots}, and it does you good."
      - "You find {remedy.name.a} {spots}, and are the better for it."
remedy: "{all_remedies[id]}"
describe_potion: "{place.text}\n\n{remedy.found}"
text_potion: "{describe_potion}"
name_potion: "the {remedy.name}"
repeat_potion: "{repeat_key}"
describe_chest:
  - "{chest.a.cap} stands {spots}, shut but not locked."
  - "Someone has dragged {chest.a} this far, and left it {spots}."
text_chest: "{place.text} {describe_chest}"
describe_chest_trap:
  - "As you open the {chest}, {traps}."
  - "The lid of the {chest} lifts too easily, and {traps}."
describe_chest_treasure:
  - "Inside the {chest}, wrapped in rags, is {treasures.a}."
  - "At the very bottom of the {chest} your fingers close on {treasures.a}."
describe_chest_weapon:
  - "The {chest} holds {arms.a}, and it sits well in your hand."
  - "Someone has oiled {arms.a} and laid it in the {chest} for a day like this."
describe_trap:
  - "Something clicks under your heel, and {traps}."
  - "You see the wire a moment too late, and {traps}."
  - "The floor sinks by a finger's width, and {traps}."
text_trap: "{place.text} {describe_trap}"
describe_poison:
  - "What you took for {tonic.a} tastes of {smells}, and your legs begin to shake."
  - "A reek of {smells} fills your throat, and the walls start to swim."

# Set-pieces

captive: "{captives[group]}"
spirit: "{spirits[group]}"
title_setpiece_step: "{beat_titles[label.beat]}"
beat_titles: {1: An Interruption, 2: No Turning Back, _: Afterwards}
title_setpiece_exit: Passing By
rescue_mission_enter: [Follow the cry for help, Find out who is calling, Go to the captive's aid]
rescue_mission_setup:
  - "Through a gap in the wall you see {captive.a}, tied hand and foot, and {guard.a} on watch."
  - "The cries come from {captive.a}, shut in a cage with {guard.a} pacing before it."
rescue_mission_stealth:
  - "You toss {things.a} into the dark, and while the {guard} goes to look you set the {captive} free."
  - "You count the steps of the {guard}, and on the twentieth you are at the side of the {captive}."
rescue_mission_escape:
  - "The alarm goes up as you run, but the {captive} knows a way out and grips your hand at parting."
  - "You half carry the {captive} to safety, and are thanked in a whisper that you will not forget."
rescue_mission_decline:
  - "You tell yourself that you can do nothing for the {captive}, and the calling follows you a long way."
  - "You leave the {captive} to the {guard}, and do not look back."
rescue_mission_bypass:
  - "Where the {captive} was held there is only a length of cut cord."
  - "The {guard} has gone, and so has the {captive}."
seance_enter: [Take the empty seat in the circle, Join hands with the sitters, Sit down at the table]
seance_setup:
  - "Five sitters wait round one small light to call up {spirit}, and they have kept a place for you."
  - "Cold hands take yours, and a veiled woman begins to ask for {spirit}."
seance_contact:
  - "The light shrinks to a bead, and {spirit} speaks your name out of your own mouth."
  - "Three knocks sound under the table, and {spirit} tells you that you are expected."
seance_consequence:
  - "When the light returns you are alone, and {spirit} has taken one of your memories as a fee."
  - "The circle breaks, but something of {spirit} stays just behind your shoulder."
seance_decline:
  - "You leave the sitters to call up {spirit} without you, and one of them begins to weep."
  - "You have no questions for {spirit}, and you close the door softly."
seance_bypass:
  - "The chairs are overturned, and there is no sign of the sitters or of {spirit}."
  - "Nobody is calling for {spirit} now, and the table is cold."

# Plain nodes, which their author has described, and the edges that leave them

plain_title_other: "{label.name.heading|plain_titles[label.type]}"
plain_titles:
  none: Somewhere
  start: The Beginning
  win: The End
  loss: The End
  death: The End
  choice: The Fight
  random: The Fight
  puzzle_intro: The Puzzle
  distractor: "{title_distractor}"
  door: "The {emblems[pair].heading} Door"
  _: "The {label.type.heading}"
plain_text_other: "{place.text}"
plain_name_key: "the {emblems[pair]} key"
plain_link_other: "{link_other}"
again_plain_link_other: "{again_button_passage}"
plain_link_backtrack: "{button_retreat}"
plain_link_retreat: "{button_retreat}"
plain_link_return: "{button_return}"
plain_link_consequence: Continue
plain_link_choice: "{plain_choices[from.type]}"
plain_choices:
  choice: "{plain_tactics[label.flavor]}"
  puzzle_intro: [Trust your first thought, Trust your second thought, Give the simple answer,
                 Give the clever answer, Give the cautious answer, Make a wild guess]
  _: "{link_other}"
plain_tactics: {defensive: Defend, hold-position: Defend, none: "{link_other}", _: Attack}
