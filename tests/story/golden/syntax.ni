"scriptscriptwindowbroken  1script -- bxb amp 65    T x y "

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
	put "</script><script>window.broken = 1</script> <!-- <b>x</b> &amp; &#65; & < > [quotation mark]T[quotation mark] [bracket][bracket]x[close bracket][close bracket] ${y} [glyph 128477]";
	say "[roman type][line break]Type the number of a choice. EXITS lists them again.[paragraph break]".

When play begins:
	now the right hand status line is "Health [v_hp]".

Part 2 - The story

v_hp is initially 100.
v_has_key is initially false.
v_mod is initially 0.
v_gold is initially 1.5.
v_debt is initially -1.
v_mood is initially -900000001.
v_lit is initially true.
v_last_roll is initially 0.
v_last_roll_2 is initially 0.
v_read_hub is initially 0.
v_chosen_l_28 is initially 0.
v_crossed_l_28 is initially 0.
v_refused_l_32 is initially 0.

First carry out taking inventory:
	say "Health: [v_hp][line break]";
	say "Gold: [v_gold][line break]";
	say "Debt: [v_debt][line break]".

keepsake_1 is a privately-named keepsake.
The printed name is "[bracket][bracket]a->b[close bracket][close bracket] [bracket][bracket]c[close bracket][close bracket] [bracket]x[close bracket] [close bracket][close bracket] [bracket][bracket][bracket] (set: $hp to 0) (print: 1) $hp _temp ?hook |tag>[bracket]y[close bracket] (if:true)[bracket]z[close bracket] [quotation mark]double[quotation mark] [apostrophe]single[apostrophe] it's [apostrophe][apostrophe]two[apostrophe][apostrophe] `tick` ``` \ \n back\slash [glyph 8220]curly[glyph 8221] [glyph 8212] café [glyph 215] ß [glyph 26085][glyph 26412][glyph 35486] [glyph 128477][glyph 128104][glyph 8205][glyph 127859]".
The description is "</script><script>window.broken = 1</script> <!-- <b>x</b> &amp; &#65; & < > ${hp} $!{hp} @{true a|b} [bracket]b[close bracket]bold[bracket]/b[close bracket] [bracket]i[close bracket]it[bracket]/i[close bracket] [bracket]url=x[close bracket]u[bracket]/url[close bracket] [bracket]n/[close bracket] [bracket]c/[close bracket] (a) #b".
Understand "item" or "a" or "b" or "c" or "x" or "set" or "hp" or "to" or "print" as keepsake_1.

To sort the keepsakes:
	now keepsake_1 is nowhere;
	if v_has_key is true:
		now the player carries keepsake_1.

p_start is a privately-named room. The printed name is "[bracket][bracket]a->b[close bracket][close bracket] [bracket][bracket]c[close bracket][close bracket] [bracket]x[close bracket] [close bracket][close bracket] [bracket][bracket][bracket] (set: $hp to 0) (print: 1) $hp _temp ?hook |tag>[bracket]y[close bracket] (if:true)[bracket]z[close bracket]".
p_start_2 is a privately-named room. The printed name is "[quotation mark]double[quotation mark] [apostrophe]single[apostrophe] it's [apostrophe][apostrophe]two[apostrophe][apostrophe] `tick` ``` \ \n back\slash [glyph 8220]curly[glyph 8221] [glyph 8212] café [glyph 215] ß [glyph 26085][glyph 26412][glyph 35486] [glyph 128477][glyph 128104][glyph 8205][glyph 127859]".
p_hub is a privately-named room. The printed name is "* The hub".
p_storyinit is a privately-named room. The printed name is "# Dice".
p_end is a privately-named room. The printed name is "More dice".
p_hp is a privately-named room. The printed name is "-> The cell".
p_true is a privately-named room. The printed name is "</script><script>window.broken = 1</script> <!-- <b>x</b> &amp; &#65; & < >".

The player is in p_start.

An arrival rule for p_start:
	tell "[bracket][bracket]a->b[close bracket][close bracket] [bracket][bracket]c[close bracket][close bracket] [bracket]x[close bracket] [close bracket][close bracket] [bracket][bracket][bracket] (set: $hp to 0) (print: 1) $hp _temp ?hook |tag>[bracket]y[close bracket] (if:true)[bracket]z[close bracket]";
	tell "${hp} $!{hp} @{true a|b} [bracket]b[close bracket]bold[bracket]/b[close bracket] [bracket]i[close bracket]it[bracket]/i[close bracket] [bracket]url=x[close bracket]u[bracket]/url[close bracket] [bracket]n/[close bracket] [bracket]c/[close bracket] (a) #b";
	tell "*goto end";
	tell "# heading #tag";
	tell "-> END <- thread <> ->-> {a|b} {hp} // comment /* block */ a/b";
	tell "</script><script>window.broken = 1</script> <!-- <b>x</b> &amp; &#65; & < >";
	tell "[quotation mark]double[quotation mark] [apostrophe]single[apostrophe] it's [apostrophe][apostrophe]two[apostrophe][apostrophe] `tick` ``` \ \n back\slash [glyph 8220]curly[glyph 8221] [glyph 8212] café [glyph 215] ß [glyph 26085][glyph 26412][glyph 35486] [glyph 128477][glyph 128104][glyph 8205][glyph 127859]";
	tell "**a** *b* //c// ~~d~~ ^^e^^ __f__ --- =><= |== $& $1 %s %d @@64 @:u ~ ^ [bracket]if true[close bracket]x[bracket]end if[close bracket] [bracket]line break[close bracket]";
	tell ":: Passage [bracket]tag[close bracket]";
	tell "* item";
	tell "0. item";
	tell "+ choice";
	tell "- gather";
	tell "~ hp = 0";
	tell "=== knot ===";
	tell "VAR x = 1";
	tell "TODO: this";
	tell "INCLUDE other.ink";
	tell "(label) text";
	tell "---";
	tell "ends with a dash -";
	tell "ends with a backslash \";
	tell "!bang";
	tell "&amp";
	tell "${hp} $!{hp} @{true a|b} [bracket]b[close bracket]bold[bracket]/b[close bracket] [bracket]i[close bracket]it[bracket]/i[close bracket] [bracket]url=x[close bracket]u[bracket]/url[close bracket] [bracket]n/[close bracket] [bracket]c/[close bracket] (a) #b".

An exit rule for p_start:
	offer l_1 as "[bracket][bracket]a->b[close bracket][close bracket] [bracket][bracket]c[close bracket][close bracket] [bracket]x[close bracket] [close bracket][close bracket] [bracket][bracket][bracket] (set: $hp to 0) (print: 1) $hp _temp ?hook |tag>[bracket]y[close bracket] (if:true)[bracket]z[close bracket]";
	offer l_2 as "${hp} $!{hp} @{true a|b} [bracket]b[close bracket]bold[bracket]/b[close bracket] [bracket]i[close bracket]it[bracket]/i[close bracket] [bracket]url=x[close bracket]u[bracket]/url[close bracket] [bracket]n/[close bracket] [bracket]c/[close bracket] (a) #b";
	offer l_3 as "*goto end";
	offer l_4 as "# heading #tag";
	offer l_5 as "-> END <- thread <> ->-> {a|b} {hp} // comment /* block */ a/b";
	offer l_6 as "</script><script>window.broken = 1</script> <!-- <b>x</b> &amp; &#65; & < >";
	offer l_7 as "[quotation mark]double[quotation mark] [apostrophe]single[apostrophe] it's [apostrophe][apostrophe]two[apostrophe][apostrophe] `tick` ``` \ \n back\slash [glyph 8220]curly[glyph 8221] [glyph 8212] café [glyph 215] ß [glyph 26085][glyph 26412][glyph 35486] [glyph 128477][glyph 128104][glyph 8205][glyph 127859]";
	offer l_8 as "**a** *b* //c// ~~d~~ ^^e^^ __f__ --- =><= |== $& $1 %s %d @@64 @:u ~ ^ [bracket]if true[close bracket]x[bracket]end if[close bracket] [bracket]line break[close bracket]";
	offer l_9 as ":: Passage [bracket]tag[close bracket]";
	offer l_10 as "* item";
	offer l_11 as "0. item";
	offer l_12 as "+ choice";
	offer l_13 as "- gather";
	offer l_14 as "~ hp = 0";
	offer l_15 as "=== knot ===";
	offer l_16 as "VAR x = 1";
	offer l_17 as "TODO: this";
	offer l_18 as "INCLUDE other.ink";
	offer l_19 as "(label) text";
	offer l_20 as "---";
	offer l_21 as "ends with a dash -";
	offer l_22 as "ends with a backslash \";
	offer l_23 as "!bang";
	offer l_24 as "&amp";
	if v_has_key is true:
		offer l_25 as "**a** *b* //c// ~~d~~ ^^e^^ __f__ --- =><= |== $& $1 %s %d @@64 @:u ~ ^ [bracket]if true[close bracket]x[bracket]end if[close bracket] [bracket]line break[close bracket] again";
	otherwise:
		refuse "</script><script>window.broken = 1</script> <!-- <b>x</b> &amp; &#65; & < > -> END <- thread <> ->-> {a|b} {hp} // comment /* block */ a/b";
	if v_has_key is true:
		offer l_26 as "${hp} $!{hp} @{true a|b} [bracket]b[close bracket]bold[bracket]/b[close bracket] [bracket]i[close bracket]it[bracket]/i[close bracket] [bracket]url=x[close bracket]u[bracket]/url[close bracket] [bracket]n/[close bracket] [bracket]c/[close bracket] (a) #b again";
	otherwise:
		refuse "Not yet: ${hp} $!{hp} @{true a|b} [bracket]b[close bracket]bold[bracket]/b[close bracket] [bracket]i[close bracket]it[bracket]/i[close bracket] [bracket]url=x[close bracket]u[bracket]/url[close bracket] [bracket]n/[close bracket] [bracket]c/[close bracket] (a) #b again".

l_1 is a portal. The destination of l_1 is p_start_2.

A crossing rule for l_1:
	tell "[bracket][bracket]a->b[close bracket][close bracket] [bracket][bracket]c[close bracket][close bracket] [bracket]x[close bracket] [close bracket][close bracket] [bracket][bracket][bracket] (set: $hp to 0) (print: 1) $hp _temp ?hook |tag>[bracket]y[close bracket] (if:true)[bracket]z[close bracket]".

l_2 is a portal. The destination of l_2 is p_hub.

A crossing rule for l_2:
	tell "${hp} $!{hp} @{true a|b} [bracket]b[close bracket]bold[bracket]/b[close bracket] [bracket]i[close bracket]it[bracket]/i[close bracket] [bracket]url=x[close bracket]u[bracket]/url[close bracket] [bracket]n/[close bracket] [bracket]c/[close bracket] (a) #b".

l_3 is a portal. The destination of l_3 is p_hub.

A crossing rule for l_3:
	tell "*goto end".

l_4 is a portal. The destination of l_4 is p_hub.

A crossing rule for l_4:
	tell "# heading #tag".

l_5 is a portal. The destination of l_5 is p_hub.

A crossing rule for l_5:
	tell "-> END <- thread <> ->-> {a|b} {hp} // comment /* block */ a/b".

l_6 is a portal. The destination of l_6 is p_hub.

A crossing rule for l_6:
	tell "</script><script>window.broken = 1</script> <!-- <b>x</b> &amp; &#65; & < >".

l_7 is a portal. The destination of l_7 is p_hub.

A crossing rule for l_7:
	tell "[quotation mark]double[quotation mark] [apostrophe]single[apostrophe] it's [apostrophe][apostrophe]two[apostrophe][apostrophe] `tick` ``` \ \n back\slash [glyph 8220]curly[glyph 8221] [glyph 8212] café [glyph 215] ß [glyph 26085][glyph 26412][glyph 35486] [glyph 128477][glyph 128104][glyph 8205][glyph 127859]".

l_8 is a portal. The destination of l_8 is p_hub.

A crossing rule for l_8:
	tell "**a** *b* //c// ~~d~~ ^^e^^ __f__ --- =><= |== $& $1 %s %d @@64 @:u ~ ^ [bracket]if true[close bracket]x[bracket]end if[close bracket] [bracket]line break[close bracket]".

l_9 is a portal. The destination of l_9 is p_hub.

A crossing rule for l_9:
	tell ":: Passage [bracket]tag[close bracket]".

l_10 is a portal. The destination of l_10 is p_hub.

A crossing rule for l_10:
	tell "* item".

l_11 is a portal. The destination of l_11 is p_hub.

A crossing rule for l_11:
	tell "0. item".

l_12 is a portal. The destination of l_12 is p_hub.

A crossing rule for l_12:
	tell "+ choice".

l_13 is a portal. The destination of l_13 is p_hub.

A crossing rule for l_13:
	tell "- gather".

l_14 is a portal. The destination of l_14 is p_hub.

A crossing rule for l_14:
	tell "~ hp = 0".

l_15 is a portal. The destination of l_15 is p_hub.

A crossing rule for l_15:
	tell "=== knot ===".

l_16 is a portal. The destination of l_16 is p_hub.

A crossing rule for l_16:
	tell "VAR x = 1".

l_17 is a portal. The destination of l_17 is p_hub.

A crossing rule for l_17:
	tell "TODO: this".

l_18 is a portal. The destination of l_18 is p_hub.

A crossing rule for l_18:
	tell "INCLUDE other.ink".

l_19 is a portal. The destination of l_19 is p_hub.

A crossing rule for l_19:
	tell "(label) text".

l_20 is a portal. The destination of l_20 is p_hub.

A crossing rule for l_20:
	tell "---".

l_21 is a portal. The destination of l_21 is p_hub.

A crossing rule for l_21:
	tell "ends with a dash -".

l_22 is a portal. The destination of l_22 is p_hub.

A crossing rule for l_22:
	tell "ends with a backslash \".

l_23 is a portal. The destination of l_23 is p_hub.

A crossing rule for l_23:
	tell "!bang".

l_24 is a portal. The destination of l_24 is p_hub.

A crossing rule for l_24:
	tell "&amp".

l_25 is a portal. The destination of l_25 is p_true.

l_26 is a portal. The destination of l_26 is p_true.

An arrival rule for p_start_2:
	tell "[bracket][bracket]a->b[close bracket][close bracket] [bracket][bracket]c[close bracket][close bracket] [bracket]x[close bracket] [close bracket][close bracket] [bracket][bracket][bracket] (set: $hp to 0) (print: 1) $hp _temp ?hook |tag>[bracket]y[close bracket] (if:true)[bracket]z[close bracket][line break]${hp} $!{hp} @{true a|b} [bracket]b[close bracket]bold[bracket]/b[close bracket] [bracket]i[close bracket]it[bracket]/i[close bracket] [bracket]url=x[close bracket]u[bracket]/url[close bracket] [bracket]n/[close bracket] [bracket]c/[close bracket] (a) #b[line break]*goto end[line break]# heading #tag[line break]-> END <- thread <> ->-> {a|b} {hp} // comment /* block */ a/b[line break]</script><script>window.broken = 1</script> <!-- <b>x</b> &amp; &#65; & < >[line break][quotation mark]double[quotation mark] [apostrophe]single[apostrophe] it's [apostrophe][apostrophe]two[apostrophe][apostrophe] `tick` ``` \ \n back\slash [glyph 8220]curly[glyph 8221] [glyph 8212] café [glyph 215] ß [glyph 26085][glyph 26412][glyph 35486] [glyph 128477][glyph 128104][glyph 8205][glyph 127859][line break]**a** *b* //c// ~~d~~ ^^e^^ __f__ --- =><= |== $& $1 %s %d @@64 @:u ~ ^ [bracket]if true[close bracket]x[bracket]end if[close bracket] [bracket]line break[close bracket][line break]:: Passage [bracket]tag[close bracket][line break]* item[line break]0. item[line break]+ choice[line break]- gather[line break]~ hp = 0[line break]=== knot ===[line break]VAR x = 1[line break]TODO: this[line break]INCLUDE other.ink[line break](label) text[line break]---[line break]ends with a dash -[line break]ends with a backslash \[line break]!bang[line break]&amp";
	if v_has_key is false:
		tell "**a** *b* //c// ~~d~~ ^^e^^ __f__ --- =><= |== $& $1 %s %d @@64 @:u ~ ^ [bracket]if true[close bracket]x[bracket]end if[close bracket] [bracket]line break[close bracket]";
	now v_has_key is true.

An exit rule for p_start_2:
	offer l_27 as "Go back".

l_27 is a portal. The destination of l_27 is p_start.

An arrival rule for p_hub:
	if v_read_hub is 0:
		tell "First visit.";
		now v_read_hub is 1;
	otherwise if v_read_hub is 1:
		tell "Second visit.";
		now v_read_hub is 2;
	otherwise if v_read_hub is 2:
		tell "Variant one.";
		now v_read_hub is 3;
	otherwise:
		tell "Variant two.";
		now v_read_hub is 2;
	increase v_mod by 1.

An exit rule for p_hub:
	if v_chosen_l_28 is 0:
		offer l_28 as "Wait";
	if v_chosen_l_28 is 1:
		offer l_28 as "Wait again";
	if v_chosen_l_28 is 2:
		offer l_28 as "Wait on";
	if v_mood is -900000001:
		offer l_29 as "Change your mood";
	if v_mood is not -900000001:
		offer l_30 as "Change your mood";
	if 1 is 1:
		offer l_31 as "Roll";
	otherwise:
		refuse "Not yet: Roll";
	if ((v_gold <= 1.0) and ((v_debt < -4) and (v_lit is false))) or (v_mod >= 6):
		offer l_32 as "Enter the cell";
	otherwise:
		if v_refused_l_32 is 0:
			refuse "The cell is shut.";
			now v_refused_l_32 is 1;
		otherwise:
			refuse "The cell is still shut.";
	if v_mod is not 0:
		offer l_start as "Return";
	otherwise:
		refuse "Not yet: Return".

l_28 is a portal. The destination of l_28 is p_hub.

A crossing rule for l_28:
	if v_chosen_l_28 is 0:
		now v_chosen_l_28 is 1;
	otherwise if v_chosen_l_28 is 1:
		now v_chosen_l_28 is 2;
	if v_crossed_l_28 is 0:
		tell "Time passes.";
		now v_crossed_l_28 is 1;
	otherwise:
		tell "More time passes.";
	increase v_gold by -0.25;
	increase v_debt by -2.

l_29 is a portal. The destination of l_29 is p_hub.

A crossing rule for l_29:
	now v_mood is -900000002;
	now v_lit is false.

l_30 is a portal. The destination of l_30 is p_hub.

A crossing rule for l_30:
	now v_mood is -900000001;
	now v_lit is true.

l_31 is a portal. The destination of l_31 is p_storyinit.

l_32 is a portal. The destination of l_32 is p_hp.

l_start is a portal. The destination of l_start is p_start.

An arrival rule for p_storyinit:
	tell "A roll is made.";
	now v_last_roll_2 is a random number from 1 to 1.

An exit rule for p_storyinit:
	offer l_34 as "Continue".

l_34 is a portal. The destination of l_34 is p_end.

A crossing rule for l_34:
	tell "It tumbles.".

An arrival rule for p_end:
	tell "Another roll is made.";
	now v_last_roll_2 is a random number from 1 to 1.

An exit rule for p_end:
	now the chance portal is l_35.

l_35 is a portal. The destination of l_35 is p_hub.

A crossing rule for l_35:
	tell "It stops.".

An arrival rule for p_hp:
	tell "Indented,[line break]and with Windows line ends.";
	tell "A second paragraph.".

An exit rule for p_hp:
	if 1 is 0:
		offer l_36 as "Leave the cell";
	otherwise:
		refuse "Not yet: Leave the cell";
	if 1 is 1:
		end the story saying "You can go no further".

l_36 is a portal. The destination of l_36 is p_hub.

An arrival rule for p_true:
	tell "-> END <- thread <> ->-> {a|b} {hp} // comment /* block */ a/b".

An exit rule for p_true:
	end the story finally saying "You have won".

