# title: \<\/script\>\<script\>window.broken = 1\<\/script\> \<!-- \<b\>x\<\/b\> &amp; &\#65; & \< \> "T" \[\[x\]\] $\{y\} 🗝

VAR hp = 100
VAR has_key = false
VAR mod_2 = 0
VAR gold = 1.5
VAR debt = -1
VAR mood = -900000001
VAR lit = true
VAR last_roll = 0
VAR last_roll_2 = 0
VAR read_hub = 0
VAR chosen_l_28 = 0
VAR crossed_l_28 = 0
VAR refused_l_32 = 0

-> start

=== show_status ===
Health: {hp}. Gold: {gold}. Debt: {debt}. # CLASS: status
{
- has_key == true:
    You have \[\[a\-\>b\]\] \[\[c\]\] \[x\] \]\] \[\[\[ (set: $hp to 0) (print: 1) $hp _temp ?hook \|tag\>\[y\] (if:true)\[z\] "double" 'single' it's ''two'' `tick` ``` \\ \\n back\\slash “curly” — café × ß 日本語 🗝👨‍🍳. # CLASS: status
}
->->

=== pause_story ===
+ [Continue]
    ->->

=== start ===
\[\[a\-\>b\]\] \[\[c\]\] \[x\] \]\] \[\[\[ (set: $hp to 0) (print: 1) $hp _temp ?hook \|tag\>\[y\] (if:true)\[z\] # CLASS: title
\[\[a\-\>b\]\] \[\[c\]\] \[x\] \]\] \[\[\[ (set: $hp to 0) (print: 1) $hp _temp ?hook \|tag\>\[y\] (if:true)\[z\]
\$\{hp\} $!\{hp\} @\{true a\|b\} \[b\]bold\[\/b\] \[i\]it\[\/i\] \[url=x\]u\[\/url\] \[n\/\] \[c\/\] (a) \#b
\*goto end
\# heading \#tag
\-\> END \<- thread \<\> \-\>\-\> \{a\|b\} \{hp\} \/\/ comment \/\* block \*\/ a\/b
\<\/script\>\<script\>window.broken = 1\<\/script\> \<!-- \<b\>x\<\/b\> &amp; &\#65; & \< \>
"double" 'single' it's ''two'' `tick` ``` \\ \\n back\\slash “curly” — café × ß 日本語 🗝👨‍🍳
\*\*a\*\* \*b\* \/\/c\/\/ ~~d~~ ^^e^^ __f__ --- =\>\<= \|== $& $1 %s %d @@64 @:u ~ ^ \[if true\]x\[end if\] \[line break\]
:: Passage \[tag\]
\* item
0. item
\+ choice
\- gather
\~ hp = 0
\=== knot ===
\VAR x = 1
\TODO: this
\INCLUDE other.ink
\(label) text
\---
ends with a dash -
ends with a backslash \\
\!bang
\&amp
\$\{hp\} $!\{hp\} @\{true a\|b\} \[b\]bold\[\/b\] \[i\]it\[\/i\] \[url=x\]u\[\/url\] \[n\/\] \[c\/\] (a) \#b # CLASS: news
{
- has_key == false:
    \<\/script\>\<script\>window.broken = 1\<\/script\> \<!-- \<b\>x\<\/b\> &amp; &\#65; & \< \> \-\> END \<- thread \<\> \-\>\-\> \{a\|b\} \{hp\} \/\/ comment \/\* block \*\/ a\/b # CLASS: shut
}
{
- has_key == false:
    Not yet: $\{hp\} $!\{hp\} @\{true a\|b\} \[b\]bold\[\/b\] \[i\]it\[\/i\] \[url=x\]u\[\/url\] \[n\/\] \[c\/\] (a) \#b again # CLASS: shut
}
-> show_status ->
+ [\[\[a\-\>b\]\] \[\[c\]\] \[x\] \]\] \[\[\[ (set: $hp to 0) (print: 1) $hp _temp ?hook \|tag\>\[y\] (if:true)\[z\]]
    \[\[a\-\>b\]\] \[\[c\]\] \[x\] \]\] \[\[\[ (set: $hp to 0) (print: 1) $hp _temp ?hook \|tag\>\[y\] (if:true)\[z\]
    -> Start_2
+ [\$\{hp\} $!\{hp\} @\{true a\|b\} \[b\]bold\[\/b\] \[i\]it\[\/i\] \[url=x\]u\[\/url\] \[n\/\] \[c\/\] (a) \#b]
    \$\{hp\} $!\{hp\} @\{true a\|b\} \[b\]bold\[\/b\] \[i\]it\[\/i\] \[url=x\]u\[\/url\] \[n\/\] \[c\/\] (a) \#b
    -> _hub
+ [\*goto end]
    \*goto end
    -> _hub
+ [\# heading \#tag]
    \# heading \#tag
    -> _hub
+ [\-\> END \<- thread \<\> \-\>\-\> \{a\|b\} \{hp\} \/\/ comment \/\* block \*\/ a\/b]
    \-\> END \<- thread \<\> \-\>\-\> \{a\|b\} \{hp\} \/\/ comment \/\* block \*\/ a\/b
    -> _hub
+ [\<\/script\>\<script\>window.broken = 1\<\/script\> \<!-- \<b\>x\<\/b\> &amp; &\#65; & \< \>]
    \<\/script\>\<script\>window.broken = 1\<\/script\> \<!-- \<b\>x\<\/b\> &amp; &\#65; & \< \>
    -> _hub
+ ["double" 'single' it's ''two'' `tick` ``` \\ \\n back\\slash “curly” — café × ß 日本語 🗝👨‍🍳]
    "double" 'single' it's ''two'' `tick` ``` \\ \\n back\\slash “curly” — café × ß 日本語 🗝👨‍🍳
    -> _hub
+ [\*\*a\*\* \*b\* \/\/c\/\/ ~~d~~ ^^e^^ __f__ --- =\>\<= \|== $& $1 %s %d @@64 @:u ~ ^ \[if true\]x\[end if\] \[line break\]]
    \*\*a\*\* \*b\* \/\/c\/\/ ~~d~~ ^^e^^ __f__ --- =\>\<= \|== $& $1 %s %d @@64 @:u ~ ^ \[if true\]x\[end if\] \[line break\]
    -> _hub
+ [:: Passage \[tag\]]
    :: Passage \[tag\]
    -> _hub
+ [\* item]
    \* item
    -> _hub
+ [0. item]
    0. item
    -> _hub
+ [\+ choice]
    \+ choice
    -> _hub
+ [\- gather]
    \- gather
    -> _hub
+ [\~ hp = 0]
    \~ hp = 0
    -> _hub
+ [\=== knot ===]
    \=== knot ===
    -> _hub
+ [\VAR x = 1]
    \VAR x = 1
    -> _hub
+ [\TODO: this]
    \TODO: this
    -> _hub
+ [\INCLUDE other.ink]
    \INCLUDE other.ink
    -> _hub
+ [\(label) text]
    \(label) text
    -> _hub
+ [\---]
    \---
    -> _hub
+ [ends with a dash -]
    ends with a dash -
    -> _hub
+ [ends with a backslash \\]
    ends with a backslash \\
    -> _hub
+ [\!bang]
    \!bang
    -> _hub
+ [\&amp]
    \&amp
    -> _hub
+ {has_key == true} [\*\*a\*\* \*b\* \/\/c\/\/ ~~d~~ ^^e^^ __f__ --- =\>\<= \|== $& $1 %s %d @@64 @:u ~ ^ \[if true\]x\[end if\] \[line break\] again]
    -> true_2
+ {has_key == true} [\$\{hp\} $!\{hp\} @\{true a\|b\} \[b\]bold\[\/b\] \[i\]it\[\/i\] \[url=x\]u\[\/url\] \[n\/\] \[c\/\] (a) \#b again]
    -> true_2

=== Start_2 ===
"double" 'single' it's ''two'' `tick` ``` \\ \\n back\\slash “curly” — café × ß 日本語 🗝👨‍🍳 # CLASS: title
\[\[a\-\>b\]\] \[\[c\]\] \[x\] \]\] \[\[\[ (set: $hp to 0) (print: 1) $hp _temp ?hook \|tag\>\[y\] (if:true)\[z\]
\$\{hp\} $!\{hp\} @\{true a\|b\} \[b\]bold\[\/b\] \[i\]it\[\/i\] \[url=x\]u\[\/url\] \[n\/\] \[c\/\] (a) \#b
\*goto end
\# heading \#tag
\-\> END \<- thread \<\> \-\>\-\> \{a\|b\} \{hp\} \/\/ comment \/\* block \*\/ a\/b
\<\/script\>\<script\>window.broken = 1\<\/script\> \<!-- \<b\>x\<\/b\> &amp; &\#65; & \< \>
"double" 'single' it's ''two'' `tick` ``` \\ \\n back\\slash “curly” — café × ß 日本語 🗝👨‍🍳
\*\*a\*\* \*b\* \/\/c\/\/ ~~d~~ ^^e^^ __f__ --- =\>\<= \|== $& $1 %s %d @@64 @:u ~ ^ \[if true\]x\[end if\] \[line break\]
:: Passage \[tag\]
\* item
0. item
\+ choice
\- gather
\~ hp = 0
\=== knot ===
\VAR x = 1
\TODO: this
\INCLUDE other.ink
\(label) text
\---
ends with a dash -
ends with a backslash \\
\!bang
\&amp
{
- has_key == false:
    \*\*a\*\* \*b\* \/\/c\/\/ ~~d~~ ^^e^^ __f__ --- =\>\<= \|== $& $1 %s %d @@64 @:u ~ ^ \[if true\]x\[end if\] \[line break\] # CLASS: news
}
~ has_key = true
-> show_status ->
+ [Go back]
    -> start

=== _hub ===
\* The hub # CLASS: title
{
- read_hub == 0:
    First visit.
    ~ read_hub = 1
- read_hub == 1:
    Second visit.
    ~ read_hub = 2
- read_hub == 2:
    Variant one.
    ~ read_hub = 3
- else:
    Variant two.
    ~ read_hub = 2
}
~ mod_2 += 1
{
- false:
    Not yet: Roll # CLASS: shut
}
{
- ((gold > 1.0) or ((debt >= -4) or (lit == true))) and (mod_2 < 6):
    {
    - refused_l_32 == 0:
        The cell is shut. # CLASS: shut
        ~ refused_l_32 = 1
    - else:
        The cell is still shut. # CLASS: shut
    }
}
{
- mod_2 == 0:
    Not yet: Return # CLASS: shut
}
-> show_status ->
+ {chosen_l_28 == 0} [Wait]
    {
    - chosen_l_28 == 0:
        ~ chosen_l_28 = 1
    - chosen_l_28 == 1:
        ~ chosen_l_28 = 2
    }
    {
    - crossed_l_28 == 0:
        Time passes.
        ~ crossed_l_28 = 1
    - else:
        More time passes.
    }
    ~ gold += -0.25
    ~ debt += -2
    -> _hub
+ {chosen_l_28 == 1} [Wait again]
    {
    - chosen_l_28 == 0:
        ~ chosen_l_28 = 1
    - chosen_l_28 == 1:
        ~ chosen_l_28 = 2
    }
    {
    - crossed_l_28 == 0:
        Time passes.
        ~ crossed_l_28 = 1
    - else:
        More time passes.
    }
    ~ gold += -0.25
    ~ debt += -2
    -> _hub
+ {chosen_l_28 == 2} [Wait on]
    {
    - chosen_l_28 == 0:
        ~ chosen_l_28 = 1
    - chosen_l_28 == 1:
        ~ chosen_l_28 = 2
    }
    {
    - crossed_l_28 == 0:
        Time passes.
        ~ crossed_l_28 = 1
    - else:
        More time passes.
    }
    ~ gold += -0.25
    ~ debt += -2
    -> _hub
+ {mood == -900000001} [Change your mood]
    ~ mood = -900000002
    ~ lit = false
    -> _hub
+ {mood != -900000001} [Change your mood]
    ~ mood = -900000001
    ~ lit = true
    -> _hub
+ {true} [Roll]
    -> StoryInit
+ {((gold <= 1.0) and ((debt < -4) and (lit == false))) or (mod_2 >= 6)} [Enter the cell]
    -> hp_2
+ {mod_2 != 0} [Return]
    -> start

=== StoryInit ===
\# Dice # CLASS: title
A roll is made.
~ last_roll_2 = RANDOM(1, 1)
It tumbles.
-> pause_story -> END_2

=== END_2 ===
More dice # CLASS: title
Another roll is made.
~ last_roll_2 = RANDOM(1, 1)
It stops.
-> _hub

=== hp_2 ===
\-\> The cell # CLASS: title
Indented,
and with Windows line ends.
A second paragraph.
{
- true:
    Not yet: Leave the cell # CLASS: shut
}
-> show_status ->
{
- true:
    You can go no further. # CLASS: end
    -> END
}
+ {false} [Leave the cell]
    -> _hub

=== true_2 ===
\<\/script\>\<script\>window.broken = 1\<\/script\> \<!-- \<b\>x\<\/b\> &amp; &\#65; & \< \> # CLASS: title
\-\> END \<- thread \<\> \-\>\-\> \{a\|b\} \{hp\} \/\/ comment \/\* block \*\/ a\/b
You have won. # CLASS: end
-> END
