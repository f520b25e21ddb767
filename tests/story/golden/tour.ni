"The Judges House"

Part 1 - How it is played

A portal is a kind of object. A portal has a room called the destination.
A room can be headed or unheaded. A room is usually headed.
A keepsake is a kind of thing. A keepsake is proper-named.
The arrival rules are a room based rulebook.
The exit rules are a room based rulebook.
The crossing rules are a portal based rulebook.
The present offers is a list of objects that varies.
The chance portal is an object that varies.
The recent paragraphs is a list of texts that varies.

To say glyph (N - number): (- glk_put_char_uni({N}); -).

To put (T - text):
	say T.

To tell (T - text):
	add T to the recent paragraphs;
	say "[T][paragraph break]".

To refuse (T - text):
	say "([T])[line break]".

To offer (P - portal) as (T - text):
	add P to the present offers;
	say "[number of entries in the present offers]. [T][line break]".

To list the exits:
	truncate the present offers to 0 entries;
	follow the exit rules for the location.

To name the place:
	say "[bold type][printed name of the location][roman type][line break]".

To reach (R - room):
	move the player to R, without printing a room description;
	now R is visited;
	truncate the recent paragraphs to 0 entries;
	now the chance portal is nothing;
	if R is headed, name the place;
	follow the arrival rules for R;
	sort the keepsakes;
	list the exits;
	if the chance portal is a portal (called P):
		cross P.

To cross (P - portal):
	follow the crossing rules for P;
	reach the destination of P.

This is the first arrival rule:
	reach the location.
The first arrival rule is listed instead of the initial room description rule in the startup rulebook.

Instead of looking:
	name the place;
	repeat with T running through the recent paragraphs:
		say "[T][paragraph break]";
	list the exits.

Listing exits is an action applying to nothing.
Understand "exits" as listing exits.
Carry out listing exits:
	list the exits.

Choosing is an action applying to one number.
Understand "choose [number]" or "traverse [number]" or "[number]" as choosing.
Carry out choosing:
	if the number understood < 1 or the number understood > the number of entries in the present offers:
		say "There is no such choice. EXITS lists them.";
	otherwise if entry (the number understood) of the present offers is a portal (called P):
		cross P.

Instead of going or exiting:
	say "Type the number of a choice. EXITS lists them."

Before doing anything other than examining to a keepsake:
	say "You keep it until it is needed." instead.

Rule for printing the banner text:
	say bold type;
	put "The Judge's House";
	say "[roman type][line break]Type the number of a choice. EXITS lists them again.[paragraph break]".

When play begins:
	now the right hand status line is "Health [v_hp]".

Part 2 - The story

v_hp is initially 100.
v_moves is initially 0.
v_evidence is initially 0.
v_monster_hp is initially 100.
v_has_iron is initially false.
v_has_debt is initially false.
v_has_order is initially false.
v_seen_hall is initially false.
v_seen_shed is initially false.
v_seen_door is initially false.
v_seen_pantry is initially false.
v_found_pantry is initially false.
v_seen_diary is initially false.
v_found_diary is initially false.
v_seen_cook is initially false.
v_seen_lever is initially false.
v_seen_pit is initially false.
v_seen_letter is initially false.
v_found_letter is initially false.
v_seen_hound is initially false.
v_seen_fight is initially false.
v_seen_dead is initially false.
v_seen_parlour is initially false.
v_seen_win is initially false.
v_seen_wrong is initially false.
v_took_hall_shed is initially false.
v_took_hall_door is initially false.
v_took_hall_pantry is initially false.
v_took_hall_diary is initially false.
v_took_hall_cook is initially false.
v_took_chute is initially false.
v_took_stair is initially false.
v_took_tell is initially false.
v_flag_grate is initially false.
v_last_roll is initially 0.
v_read_p_shed is initially 0.
v_read_p_door is initially 0.
v_chosen_l_stair is initially 0.
v_crossed_l_stair is initially 0.
v_read_p_pantry is initially 0.
v_read_p_diary is initially 0.
v_chosen_l_tell is initially 0.
v_read_p_letter is initially 0.
v_read_p_tell is initially 0.

First carry out taking inventory:
	say "Health: [v_hp][line break]";
	say "Moves: [v_moves][line break]";
	say "Evidence: [v_evidence][line break]".

keepsake_1 is a privately-named keepsake.
The printed name is "the iron key".
The description is "Cold and heavy.".
Understand "item" or "the" or "iron" or "key" as keepsake_1.

keepsake_2 is a privately-named keepsake.
The printed name is "the cook's secret".
The description is "She owes a year's wages.".
Understand "item" or "the" or "cook" or "s" or "secret" as keepsake_2.

keepsake_3 is a privately-named keepsake.
The printed name is "the butler's letter".
The description is "It orders arsenic.".
Understand "item" or "the" or "butler" or "s" or "letter" as keepsake_3.

To sort the keepsakes:
	now keepsake_1 is nowhere;
	if v_has_iron is true:
		now the player carries keepsake_1;
	now keepsake_2 is nowhere;
	if v_has_debt is true:
		now the player carries keepsake_2;
	now keepsake_3 is nowhere;
	if v_has_order is true:
		now the player carries keepsake_3.

p_hall is a privately-named room. The printed name is "The Hall".
p_shed is a privately-named room. The printed name is "The Shed".
p_door is a privately-named room. The printed name is "The Iron Door".
p_pantry is a privately-named room. The printed name is "The Pantry".
p_diary is a privately-named room. The printed name is "The Desk".
p_cook is a privately-named room. The printed name is "The Cook".
p_lever is a privately-named room. The printed name is "The Cellar".
p_pit is a privately-named room. The printed name is "The Pit".
p_letter is a privately-named room. The printed name is "The Letter".
p_hound is a privately-named room. The printed name is "The Hound".
p_fight is an unheaded privately-named room. The printed name is "The Hound".
p_dead is a privately-named room. The printed name is "Torn Down".
p_parlour is a privately-named room. The printed name is "The Parlour".
p_win is a privately-named room. The printed name is "Case Closed".
p_wrong is a privately-named room. The printed name is "A Grave Mistake".
p_tell is a privately-named room. The printed name is "The Cook".
p_wounds is a privately-named room. The printed name is "The Last Breath".

The player is in p_hall.

An arrival rule for p_hall:
	tell "Someone in this house poisoned the judge.";
	now v_seen_hall is true.

An exit rule for p_hall:
	offer l_hall_shed as "Go to the shed";
	offer l_hall_door as "Go to the stair";
	if (v_found_pantry is false) and (v_hp <= 70):
		offer l_hall_pantry as "Go to the pantry";
	if (v_found_pantry is false) and (v_hp > 70):
		offer l_hall_pantry_2 as "Go to the pantry";
	if v_found_pantry is true:
		offer l_hall_pantry_3 as "Go to the pantry";
	if v_found_diary is false:
		offer l_hall_diary as "Search the desk";
	if v_found_diary is true:
		offer l_hall_diary_2 as "Search the desk";
	offer l_hall_cook as "Talk to the cook";
	if v_took_chute is false:
		offer l_chute as "Slide down the coal chute";
	if v_flag_grate is true:
		offer l_1_15 as "Jump through the grate".

l_hall_shed is a portal. The destination of l_hall_shed is p_shed.

A crossing rule for l_hall_shed:
	now v_took_hall_shed is true;
	increase v_moves by 1.

l_hall_door is a portal. The destination of l_hall_door is p_door.

A crossing rule for l_hall_door:
	now v_took_hall_door is true;
	increase v_moves by 1.

l_hall_pantry is a portal. The destination of l_hall_pantry is p_pantry.

A crossing rule for l_hall_pantry:
	now v_took_hall_pantry is true;
	increase v_moves by 1;
	increase v_hp by 30.

l_hall_pantry_2 is a portal. The destination of l_hall_pantry_2 is p_pantry.

A crossing rule for l_hall_pantry_2:
	now v_took_hall_pantry is true;
	increase v_moves by 1;
	now v_hp is 100.

l_hall_pantry_3 is a portal. The destination of l_hall_pantry_3 is p_pantry.

A crossing rule for l_hall_pantry_3:
	now v_took_hall_pantry is true;
	increase v_moves by 1.

l_hall_diary is a portal. The destination of l_hall_diary is p_diary.

A crossing rule for l_hall_diary:
	now v_took_hall_diary is true;
	increase v_moves by 1;
	increase v_evidence by 1.

l_hall_diary_2 is a portal. The destination of l_hall_diary_2 is p_diary.

A crossing rule for l_hall_diary_2:
	now v_took_hall_diary is true;
	increase v_moves by 1.

l_hall_cook is a portal. The destination of l_hall_cook is p_cook.

A crossing rule for l_hall_cook:
	now v_took_hall_cook is true;
	increase v_moves by 1.

l_chute is a portal. The destination of l_chute is p_lever.

A crossing rule for l_chute:
	tell "You land hard.";
	now v_took_chute is true;
	increase v_moves by 1;
	increase v_hp by -50.

l_1_15 is a portal. The destination of l_1_15 is p_pit.

A crossing rule for l_1_15:
	tell "It is a long way down.";
	increase v_moves by 1;
	increase v_hp by -50.

An arrival rule for p_shed:
	if v_read_p_shed is 0:
		tell "A key hangs on a nail.";
		now v_read_p_shed is 1;
	otherwise:
		tell "The nail is bare.";
	now v_seen_shed is true;
	if v_has_iron is false:
		tell "You now have the iron key.";
	now v_has_iron is true.

An exit rule for p_shed:
	if v_took_hall_shed is true:
		offer l_3_1 as "Leave the shed";
	if v_took_hall_shed is false:
		end the story saying "You can go no further".

l_3_1 is a portal. The destination of l_3_1 is p_hall.

A crossing rule for l_3_1:
	increase v_moves by 1.

An arrival rule for p_door:
	if v_read_p_door is 0:
		tell "An iron door closes the stair.";
		now v_read_p_door is 1;
	otherwise:
		tell "You are at the iron door.";
	now v_seen_door is true.

An exit rule for p_door:
	if v_has_iron is true:
		if v_chosen_l_stair is 0:
			offer l_stair as "Unlock the door";
		if v_chosen_l_stair is 1:
			offer l_stair as "Climb the stair";
	otherwise:
		refuse "It is locked.";
	if v_took_hall_door is true:
		offer l_4_1 as "Leave the stair";
	if (v_has_iron is false) and (v_took_hall_door is false):
		end the story saying "You can go no further".

l_stair is a portal. The destination of l_stair is p_hound.

A crossing rule for l_stair:
	if v_chosen_l_stair is 0:
		now v_chosen_l_stair is 1;
	if v_crossed_l_stair is 0:
		tell "The lock turns.";
		now v_crossed_l_stair is 1;
	now v_took_stair is true;
	increase v_moves by 1;
	now v_monster_hp is 100.

l_4_1 is a portal. The destination of l_4_1 is p_hall.

A crossing rule for l_4_1:
	increase v_moves by 1.

An arrival rule for p_pantry:
	if v_read_p_pantry is 0:
		tell "You drink the cordial.";
		now v_read_p_pantry is 1;
	otherwise:
		tell "The bottle is empty.";
	now v_seen_pantry is true;
	now v_found_pantry is true.

An exit rule for p_pantry:
	if v_took_hall_pantry is true:
		offer l_5_1 as "Leave the pantry";
	if v_took_hall_pantry is false:
		end the story saying "You can go no further".

l_5_1 is a portal. The destination of l_5_1 is p_hall.

A crossing rule for l_5_1:
	increase v_moves by 1.

An arrival rule for p_diary:
	if v_read_p_diary is 0:
		tell "A diary lies open.";
		tell "The cook is in debt.";
		now v_read_p_diary is 1;
	otherwise:
		tell "The diary has no more to say.";
	now v_seen_diary is true;
	if v_has_debt is false:
		tell "You learn of the debt.";
	now v_has_debt is true;
	now v_found_diary is true.

An exit rule for p_diary:
	if v_took_hall_diary is true:
		offer l_6_1 as "Leave the desk";
	if v_took_hall_diary is false:
		end the story saying "You can go no further".

l_6_1 is a portal. The destination of l_6_1 is p_hall.

A crossing rule for l_6_1:
	increase v_moves by 1.

An arrival rule for p_cook:
	tell "The cook is kneading dough.";
	now v_seen_cook is true.

An exit rule for p_cook:
	if v_has_debt is true:
		if v_chosen_l_tell is 0:
			offer l_tell as "Mention the debt";
		if v_chosen_l_tell is 1:
			offer l_tell as "Ask for the letter";
	otherwise:
		refuse "She will not look at you. You have no hold on her.";
	if v_took_hall_cook is true:
		offer l_7_1 as "Leave the cook";
	if (v_has_debt is false) and (v_took_hall_cook is false):
		end the story saying "You can go no further".

l_tell is a portal. The destination of l_tell is p_tell.

A crossing rule for l_tell:
	if v_chosen_l_tell is 0:
		now v_chosen_l_tell is 1;
	now v_took_tell is true;
	increase v_moves by 1.

l_7_1 is a portal. The destination of l_7_1 is p_hall.

A crossing rule for l_7_1:
	increase v_moves by 1.

An arrival rule for p_lever:
	tell "You pull a lever, and a grate opens somewhere.";
	now v_seen_lever is true;
	now v_flag_grate is true.

An exit rule for p_lever:
	if v_hp <= 0:
		offer l_die_lever as "Fall to your wounds";
	if v_hp > 0:
		offer l_14_1 as "Climb the steps";
	if (v_hp > 0) and (v_hp <= 0):
		end the story saying "You can go no further".

l_die_lever is a portal. The destination of l_die_lever is p_wounds.

l_14_1 is a portal. The destination of l_14_1 is p_hall.

A crossing rule for l_14_1:
	increase v_moves by 1.

An arrival rule for p_pit:
	tell "The ladder is gone.";
	now v_seen_pit is true.

An exit rule for p_pit:
	end the story saying "You have lost".

An arrival rule for p_letter:
	if v_read_p_letter is 0:
		tell "She hands you a letter.";
		now v_read_p_letter is 1;
	otherwise:
		tell "You have read the letter.";
	now v_seen_letter is true;
	if v_has_order is false:
		tell "You know the handwriting.";
	now v_has_order is true;
	now v_found_letter is true.

An exit rule for p_letter:
	if v_took_tell is true:
		offer l_8_7 as "Give the letter back";
	if v_took_tell is false:
		end the story saying "You can go no further".

l_8_7 is a portal. The destination of l_8_7 is p_cook.

A crossing rule for l_8_7:
	increase v_moves by 1.

An arrival rule for p_hound:
	tell "A hound bars the landing.";
	now v_seen_hound is true.

An exit rule for p_hound:
	if v_hp <= 0:
		offer l_die_hound as "Fall to your wounds";
	if (v_hp > 0) and (v_monster_hp <= 0):
		offer l_10_12 as "Finish the fight";
	if (v_hp > 0) and (v_monster_hp > 0):
		offer l_9_10 as "Strike";
	if (v_hp > 0) and (v_monster_hp > 0):
		offer l_9_4 as "Run";
	if ((v_hp > 0) and ((v_hp <= 0) or (v_monster_hp > 0))) and (((v_hp <= 0) or (v_monster_hp <= 0)) and ((v_hp <= 0) or (v_monster_hp <= 0))):
		end the story saying "You can go no further".

l_die_hound is a portal. The destination of l_die_hound is p_dead.

l_10_12 is a portal. The destination of l_10_12 is p_parlour.

A crossing rule for l_10_12:
	tell "The hound flees.";
	increase v_moves by 1;
	now v_monster_hp is 100.

l_9_10 is a portal. The destination of l_9_10 is p_fight.

A crossing rule for l_9_10:
	increase v_moves by 1.

l_9_4 is a portal. The destination of l_9_4 is p_door.

A crossing rule for l_9_4:
	increase v_moves by 1;
	now v_monster_hp is 100.

An arrival rule for p_fight:
	tell "You swing the poker.";
	now v_seen_fight is true;
	now v_last_roll is a random number from 1 to 10.

An exit rule for p_fight:
	if v_last_roll <= 5:
		now the chance portal is l_10_9;
	otherwise if v_last_roll <= 7:
		now the chance portal is l_10_11;
	otherwise:
		now the chance portal is l_10_12_2.

l_10_9 is a portal. The destination of l_10_9 is p_hound.

A crossing rule for l_10_9:
	tell "You are bitten, and so is it.";
	increase v_moves by 1;
	increase v_hp by -30;
	increase v_monster_hp by -30.

l_10_11 is a portal. The destination of l_10_11 is p_dead.

A crossing rule for l_10_11:
	tell "You miss.";
	increase v_moves by 1;
	increase v_hp by -100.

l_10_12_2 is a portal. The destination of l_10_12_2 is p_parlour.

A crossing rule for l_10_12_2:
	tell "The hound flees.";
	increase v_moves by 1;
	now v_monster_hp is 100.

An arrival rule for p_dead:
	tell "The hound has you by the throat.";
	now v_seen_dead is true;
	now v_hp is 0.

An exit rule for p_dead:
	end the story saying "You have died".

An arrival rule for p_parlour:
	tell "The household waits.";
	now v_seen_parlour is true.

An exit rule for p_parlour:
	offer l_12_13 as "Accuse the badly paid maid";
	if v_evidence >= 2:
		offer l_12_2 as "Accuse the butler";
	if v_seen_hall is true:
		offer l_12_1 as "Look for more evidence".

l_12_13 is a portal. The destination of l_12_13 is p_wrong.

A crossing rule for l_12_13:
	tell "Nobody speaks.";
	increase v_moves by 1.

l_12_2 is a portal. The destination of l_12_2 is p_win.

A crossing rule for l_12_2:
	tell "You lay out the letter.";
	increase v_moves by 1.

l_12_1 is a portal. The destination of l_12_1 is p_hall.

A crossing rule for l_12_1:
	increase v_moves by 1.

An arrival rule for p_win:
	tell "The butler confesses.";
	now v_seen_win is true.

An exit rule for p_win:
	end the story finally saying "You have won".

An arrival rule for p_wrong:
	tell "The maid hangs, and she was innocent.";
	now v_seen_wrong is true.

An exit rule for p_wrong:
	end the story saying "You have lost".

An arrival rule for p_tell:
	if v_read_p_tell is 0:
		tell "The diary will do it.";
		tell "She talks.";
		now v_read_p_tell is 1;
	otherwise:
		tell "She sits down.".

An exit rule for p_tell:
	if v_found_letter is false:
		offer l_tell_2 as "Continue";
	if v_found_letter is true:
		offer l_tell_3 as "Continue";
	if (v_found_letter is true) and (v_found_letter is false):
		end the story saying "You can go no further".

l_tell_2 is a portal. The destination of l_tell_2 is p_letter.

A crossing rule for l_tell_2:
	increase v_evidence by 1.

l_tell_3 is a portal. The destination of l_tell_3 is p_letter.

An arrival rule for p_wounds:
	tell "Your strength gives out, and you do not rise again.";
	now v_hp is 0.

An exit rule for p_wounds:
	end the story saying "You have died".

