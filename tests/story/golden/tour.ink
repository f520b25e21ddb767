# title: The Judge's House

VAR hp = 100
VAR moves = 0
VAR evidence = 0
VAR monster_hp = 100
VAR has_iron = false
VAR has_debt = false
VAR has_order = false
VAR seen_hall = false
VAR seen_shed = false
VAR seen_door = false
VAR seen_pantry = false
VAR found_pantry = false
VAR seen_diary = false
VAR found_diary = false
VAR seen_cook = false
VAR seen_lever = false
VAR seen_pit = false
VAR seen_letter = false
VAR found_letter = false
VAR seen_hound = false
VAR seen_fight = false
VAR seen_dead = false
VAR seen_parlour = false
VAR seen_win = false
VAR seen_wrong = false
VAR took_hall_shed = false
VAR took_hall_door = false
VAR took_hall_pantry = false
VAR took_hall_diary = false
VAR took_hall_cook = false
VAR took_chute = false
VAR took_stair = false
VAR took_tell = false
VAR flag_grate = false
VAR last_roll = 0
VAR read_p_shed = 0
VAR read_p_door = 0
VAR chosen_l_stair = 0
VAR crossed_l_stair = 0
VAR read_p_pantry = 0
VAR read_p_diary = 0
VAR chosen_l_tell = 0
VAR read_p_letter = 0
VAR read_p_tell = 0

-> P_hall

=== show_status ===
Health: {hp}. Moves: {moves}. Evidence: {evidence}. # CLASS: status
{
- has_iron == true:
    You have the iron key. # CLASS: status
}
{
- has_debt == true:
    You have the cook's secret. # CLASS: status
}
{
- has_order == true:
    You have the butler's letter. # CLASS: status
}
->->

=== pause_story ===
+ [Continue]
    ->->

=== P_hall ===
The Hall # CLASS: title
Someone in this house poisoned the judge.
~ seen_hall = true
-> show_status ->
+ [Go to the shed]
    ~ took_hall_shed = true
    ~ moves += 1
    -> P_shed
+ [Go to the stair]
    ~ took_hall_door = true
    ~ moves += 1
    -> P_door
+ {(found_pantry == false) and (hp <= 70)} [Go to the pantry]
    ~ took_hall_pantry = true
    ~ moves += 1
    ~ hp += 30
    -> P_pantry
+ {(found_pantry == false) and (hp > 70)} [Go to the pantry]
    ~ took_hall_pantry = true
    ~ moves += 1
    ~ hp = 100
    -> P_pantry
+ {found_pantry == true} [Go to the pantry]
    ~ took_hall_pantry = true
    ~ moves += 1
    -> P_pantry
+ {found_diary == false} [Search the desk]
    ~ took_hall_diary = true
    ~ moves += 1
    ~ evidence += 1
    -> P_diary
+ {found_diary == true} [Search the desk]
    ~ took_hall_diary = true
    ~ moves += 1
    -> P_diary
+ [Talk to the cook]
    ~ took_hall_cook = true
    ~ moves += 1
    -> P_cook
+ {took_chute == false} [Slide down the coal chute]
    You land hard.
    ~ took_chute = true
    ~ moves += 1
    ~ hp += -50
    -> P_lever
+ {flag_grate == true} [Jump through the grate]
    It is a long way down.
    ~ moves += 1
    ~ hp += -50
    -> P_pit

=== P_shed ===
The Shed # CLASS: title
{
- read_p_shed == 0:
    A key hangs on a nail.
    ~ read_p_shed = 1
- else:
    The nail is bare.
}
~ seen_shed = true
{
- has_iron == false:
    You now have the iron key. # CLASS: news
}
~ has_iron = true
-> show_status ->
{
- took_hall_shed == false:
    You can go no further. # CLASS: end
    -> END
}
+ {took_hall_shed == true} [Leave the shed]
    ~ moves += 1
    -> P_hall

=== P_door ===
The Iron Door # CLASS: title
{
- read_p_door == 0:
    An iron door closes the stair.
    ~ read_p_door = 1
- else:
    You are at the iron door.
}
~ seen_door = true
{
- has_iron == false:
    It is locked. # CLASS: shut
}
-> show_status ->
{
- (has_iron == false) and (took_hall_door == false):
    You can go no further. # CLASS: end
    -> END
}
+ {has_iron == true} {chosen_l_stair == 0} [Unlock the door]
    {
    - chosen_l_stair == 0:
        ~ chosen_l_stair = 1
    }
    {
    - crossed_l_stair == 0:
        The lock turns.
        ~ crossed_l_stair = 1
    }
    ~ took_stair = true
    ~ moves += 1
    ~ monster_hp = 100
    -> P_hound
+ {has_iron == true} {chosen_l_stair == 1} [Climb the stair]
    {
    - chosen_l_stair == 0:
        ~ chosen_l_stair = 1
    }
    {
    - crossed_l_stair == 0:
        The lock turns.
        ~ crossed_l_stair = 1
    }
    ~ took_stair = true
    ~ moves += 1
    ~ monster_hp = 100
    -> P_hound
+ {took_hall_door == true} [Leave the stair]
    ~ moves += 1
    -> P_hall

=== P_pantry ===
The Pantry # CLASS: title
{
- read_p_pantry == 0:
    You drink the cordial.
    ~ read_p_pantry = 1
- else:
    The bottle is empty.
}
~ seen_pantry = true
~ found_pantry = true
-> show_status ->
{
- took_hall_pantry == false:
    You can go no further. # CLASS: end
    -> END
}
+ {took_hall_pantry == true} [Leave the pantry]
    ~ moves += 1
    -> P_hall

=== P_diary ===
The Desk # CLASS: title
{
- read_p_diary == 0:
    A diary lies open.
    The cook is in debt.
    ~ read_p_diary = 1
- else:
    The diary has no more to say.
}
~ seen_diary = true
{
- has_debt == false:
    You learn of the debt. # CLASS: news
}
~ has_debt = true
~ found_diary = true
-> show_status ->
{
- took_hall_diary == false:
    You can go no further. # CLASS: end
    -> END
}
+ {took_hall_diary == true} [Leave the desk]
    ~ moves += 1
    -> P_hall

=== P_cook ===
The Cook # CLASS: title
The cook is kneading dough.
~ seen_cook = true
{
- has_debt == false:
    She will not look at you. You have no hold on her. # CLASS: shut
}
-> show_status ->
{
- (has_debt == false) and (took_hall_cook == false):
    You can go no further. # CLASS: end
    -> END
}
+ {has_debt == true} {chosen_l_tell == 0} [Mention the debt]
    {
    - chosen_l_tell == 0:
        ~ chosen_l_tell = 1
    }
    ~ took_tell = true
    ~ moves += 1
    -> P_tell
+ {has_debt == true} {chosen_l_tell == 1} [Ask for the letter]
    {
    - chosen_l_tell == 0:
        ~ chosen_l_tell = 1
    }
    ~ took_tell = true
    ~ moves += 1
    -> P_tell
+ {took_hall_cook == true} [Leave the cook]
    ~ moves += 1
    -> P_hall

=== P_lever ===
The Cellar # CLASS: title
You pull a lever, and a grate opens somewhere.
~ seen_lever = true
~ flag_grate = true
-> show_status ->
{
- (hp > 0) and (hp <= 0):
    You can go no further. # CLASS: end
    -> END
}
+ {hp <= 0} [Fall to your wounds]
    -> P_wounds
+ {hp > 0} [Climb the steps]
    ~ moves += 1
    -> P_hall

=== P_pit ===
The Pit # CLASS: title
The ladder is gone.
~ seen_pit = true
You have lost. # CLASS: end
-> END

=== P_letter ===
The Letter # CLASS: title
{
- read_p_letter == 0:
    She hands you a letter.
    ~ read_p_letter = 1
- else:
    You have read the letter.
}
~ seen_letter = true
{
- has_order == false:
    You know the handwriting. # CLASS: news
}
~ has_order = true
~ found_letter = true
-> show_status ->
{
- took_tell == false:
    You can go no further. # CLASS: end
    -> END
}
+ {took_tell == true} [Give the letter back]
    ~ moves += 1
    -> P_cook

=== P_hound ===
The Hound # CLASS: title
A hound bars the landing.
~ seen_hound = true
-> show_status ->
{
- ((hp > 0) and ((hp <= 0) or (monster_hp > 0))) and (((hp <= 0) or (monster_hp <= 0)) and ((hp <= 0) or (monster_hp <= 0))):
    You can go no further. # CLASS: end
    -> END
}
+ {hp <= 0} [Fall to your wounds]
    -> P_dead
+ {(hp > 0) and (monster_hp <= 0)} [Finish the fight]
    The hound flees.
    ~ moves += 1
    ~ monster_hp = 100
    -> P_parlour
+ {(hp > 0) and (monster_hp > 0)} [Strike]
    ~ moves += 1
    -> P_fight
+ {(hp > 0) and (monster_hp > 0)} [Run]
    ~ moves += 1
    ~ monster_hp = 100
    -> P_door

=== P_fight ===
You swing the poker.
~ seen_fight = true
~ last_roll = RANDOM(1, 10)
{
- last_roll <= 5:
    You are bitten, and so is it.
    ~ moves += 1
    ~ hp += -30
    ~ monster_hp += -30
    -> P_hound
- last_roll <= 7:
    You miss.
    ~ moves += 1
    ~ hp += -100
    -> P_dead
- else:
    The hound flees.
    ~ moves += 1
    ~ monster_hp = 100
    -> P_parlour
}

=== P_dead ===
Torn Down # CLASS: title
The hound has you by the throat.
~ seen_dead = true
~ hp = 0
You have died. # CLASS: end
-> END

=== P_parlour ===
The Parlour # CLASS: title
The household waits.
~ seen_parlour = true
-> show_status ->
+ [Accuse the badly paid maid]
    Nobody speaks.
    ~ moves += 1
    -> P_wrong
+ {evidence >= 2} [Accuse the butler]
    You lay out the letter.
    ~ moves += 1
    -> P_win
+ {seen_hall == true} [Look for more evidence]
    ~ moves += 1
    -> P_hall

=== P_win ===
Case Closed # CLASS: title
The butler confesses.
~ seen_win = true
You have won. # CLASS: end
-> END

=== P_wrong ===
A Grave Mistake # CLASS: title
The maid hangs, and she was innocent.
~ seen_wrong = true
You have lost. # CLASS: end
-> END

=== P_tell ===
The Cook # CLASS: title
{
- read_p_tell == 0:
    The diary will do it.
    She talks.
    ~ read_p_tell = 1
- else:
    She sits down.
}
-> show_status ->
{
- (found_letter == true) and (found_letter == false):
    You can go no further. # CLASS: end
    -> END
}
+ {found_letter == false} [Continue]
    ~ evidence += 1
    -> P_letter
+ {found_letter == true} [Continue]
    -> P_letter

=== P_wounds ===
The Last Breath # CLASS: title
Your strength gives out, and you do not rise again.
~ hp = 0
You have died. # CLASS: end
-> END
