# The prose of a mystery. In a story that has a suspect, it is searched before the theme's.
#
# The player deduces the murderer from three things, so every wording must keep them: a suspect's
# `mark`, a secret's `alibi`, and the `tell`. Nothing else may depend on who the murderer is.

## The facts, with stand-ins for those that a graph from elsewhere lacks

person: "{suspect.name|spare_names[suspect.suspectId|suspect.nodeId|id]}"
spare_names: [Ashworth, Bellweather, Calloway, Deverell, Ellery, Fenwick, Garland, Hartley, Ingram,
              Jardine, Kimber, Lockyer, Merrick, Norwood, Osgood, Penhale]
calling: "{suspect.castRole|some_calling}"
some_calling: guest
shame: "{suspect.hiding|some_shame}"
some_shame: an old disgrace
subject: "{label.aboutName|person}"
subject_calling: "{suspect.castRole|label.about|some_calling}"
next_subject: "{to.aboutName|someone}"
someone: somebody else
some_proof: a handful of private papers
some_act: say nothing of what you saw

## Settings

setting: "{settings[theme]}"
victim: "{setting.victims[story]}"
scene_here: "{all_scenes[id]}"
all_scenes:
  once: "{setting.scenes}"
  then:
    name: "the {room_kinds} {room_nouns}"
    text: "{room_sights}"
room_kinds: [upper, lower, inner, outer, old, new, long, small, round, narrow, red, green, blue, grey,
             white, far, middle]
room_nouns: [store room, passage, landing, guest room, pantry, stair, office, lobby, wash room,
             anteroom, gallery, linen room, waiting room]
room_sights:
  - Few people have any business in {label.title.mid}.
  - It is colder in {label.title.mid} than it should be.
  - The light is poor in {label.title.mid}.
  - You can hear most of {setting.house} from {label.title.mid}.
  - "{victim} was seen in {label.title.mid} on the day that he died."
  - Nobody admits to having been in {label.title.mid} last night.

settings:
  space_opera:
    house: the flagship
    entrance: the docking ring
    gathering: the bridge
    victims: [Admiral Teague, Ambassador Ruhl, Viceroy Anselm, Commodore Ilves]
    opening: >-
      {victim} was found dead in his stateroom at the change of the night watch, six days from the
      nearest star. No shuttle has left the flagship, and yours is the only one that has come.
    waiting: Beyond the great window the stars hang still.
    justice: The marines close in, and the ship turns at last for home.
    scenes:
      - {name: the observation deck, text: A banded planet turns slowly under the glass floor.}
      - {name: the wardroom, text: "Twelve places are laid for dinner, each fork held down by a magnet."}
      - {name: the hydroponics bay, text: Bean vines climb towards violet lamps through a warm mist.}
      - {name: the chart room, text: A map of forty suns hangs glowing in the air.}
      - {name: the sickbay, text: An idle surgical arm follows you with its lens.}
      - {name: the cargo hold, text: Crates of tribute strain against their nets.}
      - {name: the signal room, text: Messages of condolence are already piling up on the screens.}
      - {name: the trophy gallery, text: Scorched pennants of beaten fleets line both walls.}
      - {name: the reactor walk, text: The railing hums in your hand.}
      - {name: the cold store, text: Frost furs the lids of the empty sleep tanks.}
  gothic_horror:
    house: the manor
    entrance: the entrance hall
    gathering: the drawing room
    victims: [Lord Ravensworth, Sir Edmund Harrow, Baron Mallory, Judge Blackwood]
    opening: >-
      {victim} was found at the foot of his own stairs as the clock struck one, and he did not fall.
      The river has taken the bridge behind you, so nobody will leave the manor tonight.
    waiting: Rain beats on the shutters, and the fire will not draw.
    justice: At dawn the water falls, and the constables come over the moor.
    scenes:
      - {name: the library, text: Damp has swollen the books until the shelves groan.}
      - {name: the portrait gallery, text: Nine generations look down at you with the same pale eyes.}
      - {name: the conservatory, text: Dead ferns press against the streaming panes.}
      - {name: the chapel, text: One candle burns before an altar that nobody has dusted in years.}
      - {name: the nursery, text: The rocking horse is not quite still.}
      - {name: the wine cellar, text: Cobwebs hang from the racks like grey washing.}
      - {name: the music room, text: A sheet has been thrown over the harp.}
      - {name: the scullery, text: A tap drips into a stone sink.}
      - {name: the gun room, text: Stags' heads crowd the walls above a locked rack.}
      - {name: the morning room, text: Black crape covers the mirror.}
  high_fantasy:
    house: the citadel
    entrance: the gatehouse
    gathering: the throne room
    victims: [King Aldric, Archmage Thessaly, Duke Berengar, Prince Evander]
    opening: >-
      {victim} was slain at midnight, within wards that no stranger could have crossed. The council
      has sealed the citadel, and given you its ring and one day.
    waiting: The banners hang at half their height, and the high seat is empty.
    justice: The wards are lifted, and the bells ring out across the realm.
    scenes:
      - {name: the feasting hall, text: Hounds nose among last night's rushes.}
      - {name: the scriptorium, text: An enchanted quill goes on copying for a master who will never read it.}
      - {name: the armoury, text: A hundred spears stand in their racks like winter wheat.}
      - {name: the griffin mews, text: Something huge shifts on its perch and settles.}
      - {name: the herb garden, text: Bees work along the rows of silverleaf.}
      - {name: the star tower, text: Rings of bronze wheel silently about a crystal.}
      - {name: the shrine, text: Seven stone gods hold out their empty hands.}
      - {name: the tapestry room, text: The woven knights have all lowered their lances.}
      - {name: the counting house, text: Dwarven scales stand ready beside an iron chest.}
      - {name: the fountain court, text: The water has run backwards since midnight.}
  steampunk:
    house: the airship
    entrance: the boarding deck
    gathering: the grand saloon
    victims: [Sir Ambrose Pell, Professor Harkaway, Lord Brassington, Captain Loxley]
    opening: >-
      {victim} was found dead among his own inventions, two miles above the sea. The airship moors at
      noon, and until then the murderer has nowhere to go but down.
    waiting: The chandelier sways to the beat of the engines.
    justice: The wireless clatters, and the police are waiting at the mooring mast.
    scenes:
      - {name: the boiler room, text: Needles tremble just short of the red.}
      - {name: the promenade, text: Clouds slide past below the tilted windows.}
      - {name: the workshop, text: Half a clockwork footman lies open on the bench.}
      - {name: the smoking room, text: "It is lined with lead, on account of the gas."}
      - {name: the telegraph office, text: Paper tape has coiled ankle deep on the floor.}
      - {name: the galley, text: A machine with six arms is peeling potatoes.}
      - {name: the calculating room, text: Ten thousand brass wheels are chewing on some old question.}
      - {name: the ballast deck, text: Water slops in the long copper tanks.}
      - {name: the orchid house, text: Steam pipes keep the glass running wet.}
      - {name: the baggage room, text: Trunks are stacked to the girders.}
  post_apocalyptic:
    house: the shelter
    entrance: the blast door
    gathering: the mess hall
    victims: [Warden Cole, Old Man Ketch, Marshal Dace, Overseer Brack]
    opening: >-
      {victim} kept forty people alive for nineteen years, and last night one of them killed him. A
      dust storm has the shelter shut tight, and as the only outsider you are the only one they trust.
    waiting: The one good bulb flickers over the long table.
    justice: When the storm drops, the door is opened for one person, and shut again.
    scenes:
      - {name: the pump room, text: A hand-painted sign gives this week's water ration.}
      - {name: the seed vault, text: Jam jars stand in rows with the future in them.}
      - {name: the radio shack, text: The set hisses as it has hissed for years.}
      - {name: the mushroom farm, text: Pale caps crowd out of a stack of old tyres.}
      - {name: the bunk room, text: Blankets hung on wire make a dozen small homes.}
      - {name: the generator pit, text: Four bicycles are bolted to the floor.}
      - {name: the schoolroom, text: A map on the wall shows countries that are gone.}
      - {name: the salvage store, text: "Nails are sorted by size, and every one is counted."}
      - {name: the infirmary, text: Boiled bandages dry on a line.}
      - {name: the periscope room, text: The eyepiece shows nothing but flying brown grit.}
  cosmic_horror:
    house: the observatory
    entrance: the vestibule
    gathering: the lecture room
    victims: [Professor Wendell, Doctor Crane, Dean Whitlock, Professor Tull]
    opening: >-
      {victim} died at his telescope on the night that the new star appeared. The others would like
      to blame what he saw, but it was a human hand that held the knife, and the road down from the
      observatory is under snow.
    waiting: Nobody will sit on the side that faces the new star.
    justice: It is a comfort to have one horror that can be put in handcuffs.
    scenes:
      - {name: the dome, text: "The telescope has been chained down, and has moved anyway."}
      - {name: the plate archive, text: The same smudge appears on every photograph since March.}
      - {name: the reading room, text: One book lies under a bell jar with a weight on top.}
      - {name: the clock room, text: Six perfect clocks give six different times.}
      - {name: the darkroom, text: The red lamp makes the corners seem too many.}
      - {name: the specimen room, text: A meteorite sweats quietly in its case.}
      - {name: the refectory, text: Somebody has drawn a spiral in the spilt salt.}
      - {name: the cellar, text: The steps are older than the building.}
      - {name: the study, text: The sums on the blackboard run off its edge and along the wall.}
      - {name: the terrace, text: The snow lies in rings.}
  cyberpunk:
    house: the tower
    entrance: the sky lobby
    gathering: the boardroom
    victims: [Director Kade, Chairman Sato, Anton Reyes, Magnus Veidt]
    opening: >-
      {victim} flatlined on the ninetieth floor at 02:14, during the only four minutes that the
      cameras have ever been off. The tower is in lockdown until the markets open, and the insurers
      are paying you by the hour.
    waiting: The share price crawls along the wall, falling.
    justice: Security's drones drop from the ceiling, and your fee clears before the doors unlock.
    scenes:
      - {name: the server vault, text: Blue lights blink in air cold enough to hurt.}
      - {name: the roof garden, text: Acid rain ticks on the dome above a real tree.}
      - {name: the private clinic, text: Spare eyes watch you from a chilled cabinet.}
      - {name: the noodle bar, text: A hologram keeps asking for your order.}
      - {name: the drone hangar, text: Folded machines hang from the roof like bats.}
      - {name: the security office, text: Sixty screens show sixty empty corridors.}
      - {name: the koi lounge, text: Each fish carries a glowing trademark.}
      - {name: the dream suite, text: Cables dangle over a couch that is still warm.}
      - {name: the service level, text: Cleaning robots queue in the dark.}
      - {name: the art vault, text: The last oil painting in the city hangs behind an inch of glass.}
  dark_fairy_tale:
    house: the castle
    entrance: the thorn gate
    gathering: the ballroom
    victims: [King Hob, Count Nettle, Prince Rowan, Grandfather Crow]
    opening: >-
      Once upon a time, which was last night, {victim} bit into a pear and died. Thorns have grown up
      round the castle, and they will not part until somebody speaks the murderer's name.
    waiting: The clock has stopped at a minute to twelve.
    justice: The thorns draw back and burst into flower, and some live happily ever after.
    scenes:
      - {name: the spinning room, text: A wheel turns by itself beside a heap of straw.}
      - {name: the bakehouse, text: The oven is just the size of a child.}
      - {name: the hall of mirrors, text: "The mirrors, asked who did it, have all clouded over."}
      - {name: the orchard, text: One silver pear is missing from the lowest bough.}
      - {name: the goose yard, text: The geese stop talking as you come in.}
      - {name: the toy room, text: The tin soldiers have turned their faces to the wall.}
      - {name: the well house, text: A frog in a small crown watches from the bucket.}
      - {name: the high turret, text: A long plait of hair is tied to the window bar.}
      - {name: the shoe closet, text: Twelve pairs of slippers have been danced to rags.}
      - {name: the raven loft, text: Seven ravens sit in a row like brothers.}
  pirate_adventure:
    house: the galleon
    entrance: the gangway
    gathering: the quarterdeck
    victims: [Captain Grey, Commodore Sharkey, Captain Finch, Red Jack Morrow]
    opening: >-
      {victim} was found at eight bells with a dirk in his back and the treasure map still in his
      boot. The galleon lies becalmed, and the crew have voted that you shall find who did it before
      they start on each other.
    waiting: The sails hang slack, and a plank has been run out ready.
    justice: A breeze fills the topsails, and the murderer watches them dwindle from a very small island.
    scenes:
      - {name: the great cabin, text: Stolen silver slides to and fro on the table.}
      - {name: the galley, text: Salt pork knocks about in a cold cauldron.}
      - {name: the gun deck, text: The cannon doze behind their ports.}
      - {name: the powder room, text: You leave your lantern outside.}
      - {name: the rum store, text: The level is chalked on every cask.}
      - {name: the sail locker, text: Mended canvas is heaped to the beams.}
      - {name: the forecastle, text: Empty hammocks swing all together.}
      - {name: the bilge, text: The rats watch you from a floating hat.}
      - {name: the chart house, text: A pair of dividers is stuck in an empty stretch of sea.}
      - {name: the plunder hold, text: Silk and church plate lie tumbled among the ballast.}
  eldritch_deep_sea:
    house: the station
    entrance: the moon pool
    gathering: the control room
    victims: [Commander Strand, Doctor Vane, Chief Marlin, Director Halloran]
    opening: >-
      {victim} was found drowned in a dry room, four miles under the sea. Whatever is singing in the
      trench, it did not tie his hands, and the bell that brought you down will not return until
      morning.
    waiting: The hull ticks, and something slow passes over the skylight.
    justice: The bell rises with a prisoner in it, and below you the singing stops.
    scenes:
      - {name: the sonar room, text: The trace shows a sea bed that was not there yesterday.}
      - {name: the wet lab, text: The things in the jars have all drifted to the side nearest you.}
      - {name: the suit locker, text: Five diving suits hang in a row and drip.}
      - {name: the viewing gallery, text: The floodlights give out after ten feet of black water.}
      - {name: the pump hall, text: The pumps keep time with your pulse.}
      - {name: the mess, text: Nobody has touched the fish.}
      - {name: the relic store, text: A barnacled idol squats under a tarpaulin.}
      - {name: the pressure chamber, text: Tally marks cover the inside of the door.}
      - {name: the kelp garden, text: The fronds lean against the current.}
      - {name: the winch room, text: The cable into the trench is taut and quivering.}

## The opening and the places

story_title: "{case_titles[story]}"
case_titles:
  - The Death of {victim}
  - Who Killed {victim}?
  - The Last Night of {victim}
  - Murder in {setting.house.heading.mid}

theme_intro: >-
  {setting.opening} The murderer has been frightening the others into silence with unsigned notes, and
  only their own secrets will make them talk. Look well at everyone you meet, for you may accuse just
  once.

title_start: "{setting.entrance.heading}"
repeat_scene: "{repeat_room}"
title_scene: "{scene_here.name.heading}"
mystery_scene: "{scene_here.text} {findings[label.guarded]}"
findings:
  aside:
    - You search {label.title.mid} from end to end, and find that it was shame that kept you out, not murder.
    - Whatever was once hidden in {label.title.mid} has been carried off.
    - There is nothing in {label.title.mid} but signs that somebody has been sleeping there, badly.
  goal: This is where {victim} spent his last evening, and beyond it lies {gathering}.
  _: "{trace}"
trace:
  - A chair lies on its side, and nobody has cared to right it.
  - Somebody has lately scrubbed one patch of the floor.
  - Two cups stand here, one of them untouched.
  - Footsteps hurry away as you come in.
  - A scrap of paper has been burnt, and the ash ground flat.
  - The dead man's coat still hangs where he left it.
  - A whispered quarrel breaks off somewhere near by.
  - The dust shows where something has been taken away.
  - Someone has left a flower here, and someone else has trodden on it.
  - A drawer has been forced and clumsily shut again.
  - There is a fresh scratch beside the latch.
  - A meal was begun here and abandoned.
  - You have the feeling that you were expected.
  - A light has been left burning since last night.
  - A black armband lies where it was dropped.
  - Everything has been tidied a little too well.

# What a button calls the node that it leads to.
destination: "{destinations[to.type]}"
destinations: {suspect: "{to.name|person}", confession: "{to.name|person}", _: "{to.title.mid}"}

button_passage: "{goings[to.type]} {destination}"
goings: {puzzle_intro: Try to get past, door: Go up to, _: Go to}
button_retreat: "Go back to {destination}"
button_return: "Return to {destination}"

## Suspects

who: "{person} the {calling}"

title_suspect: "{person} the {calling.cap}"
button_interview: "Talk to {who}"
mystery_suspect_intro: "{introductions[suspect.mark]}"
introductions: {none: "{meeting}", _: "{meeting} {noticing}"}
meeting:
  - "{who} looks up too quickly as you come near."
  - You find {who} pacing up and down.
  - "{who} is pretending to be busy, and not doing it well."
  - "{who} has been watching you since you came in."
  - "{who} sits alone, and does not get up."
  - "{who} greets you like a creditor."
  - "{who} has plainly not slept."
  - "{who} offers you a seat with careful good manners."
  - You catch {who} listening at a door.
  - "{who} is dressed in mourning that does not quite fit."
noticing:
  - You notice that {person} has {suspect.mark}.
  - It does not escape you that {person} has {suspect.mark}.
  - "{person} has {suspect.mark}, and you make a note of it."
  - You write down that {person} has {suspect.mark}.
  - Anyone who meets {person} would remember {suspect.mark}.

repeat_suspect: "{second_meetings[suspect.mark]}"
second_meetings:
  none: "{who} is still here."
  _: "{who} is still here, and still has {suspect.mark}."

mystery_evasion:
  - “I saw nothing and I heard nothing,” says {person}, before you have asked.
  - Asked about last night, {person} talks at length about the night before.
  - “Am I obliged to answer?” says {person}. “Then I would rather not.”
  - "{person} gives you an account of the evening that sounds learnt by heart."
  - “He was good to all of us,” says {person}, and you can get no further.
  - "{person} has a headache, and remembers nothing at all."
  - “Ask the others,” says {person}. “They have more to tell than I have.”
  - "{person} starts to speak, touches a pocket, and thinks better of it."
mystery_locked_question:
  - You will need some hold over {person} to learn more.
  - "{person} is more afraid of someone else than of you, so far."
  - Until you know what {person} is hiding, questions are useless.
  - "{person} has a secret, and will not budge until you have it too."
  - Nothing that you know yet will shake {person}.
  - Somewhere there is a thing that would make {person} talk.

mystery_confront: "Confront {person} with the secret"
button_confront: "{mystery_confront}"
relink_interview: "{second_visits[to.type]}"
second_visits:
  secret: Ask {person} again about {next_subject}
  confession: Have another word with {person}
  _: Go through to {destination}
mystery_recognise_leverage:
  - You mention {shame}, and watch the colour leave {person}'s face.
  - “Shall we talk about {shame}?” you ask, and {person} goes very still.
  - You let {person} know, quietly, that you have heard of {shame}.
  - "{person} is halfway through another denial when you bring up {shame}."
  - You remark that it would be a pity if word got round of {shame}, and {person} sits down.
  - At the first hint of {shame}, {person} begs you to lower your voice.
mystery_ask_now:
  - “So that makes two of you who know,” says {person}, and hands you an unsigned note.
  - “I had no choice,” says {person}, and unfolds a note in block capitals.
  - "{person} draws a crumpled note from one sleeve."
  - “This was under my door,” says {person}, holding out a slip of paper.
  - Without a word, {person} passes you a note that has been read many times.
  - “I found this on my pillow,” {person} whispers, and shows you a card.

note: "“{threats[suspect.suspectId]}, so you will {label.directive.act|some_act}.”"
threats:
  - I know what you are hiding
  - You would not like your secret told
  - One word from me would ruin you
  - I have kept quiet for you long enough
  - You have a great deal to lose
  - We both know what you did
mystery_directive_note: "{notes[to.type]}"
notes:
  suspect: "You take {person}'s note back to its owner, and go over the order to {label.directive.act|some_act}."
  secret: "{note}\n\n{informing}"
  confession: "{note}"
  _: "{note}\n\n{yielding}"
informing:
  - Then, to be rid of you, {person} offers something about {next_subject}.
  - “If you want secrets,” {person} adds, “try {next_subject}.”
  - "{person} does not mean to suffer alone, and starts on the subject of {next_subject}."
  - “And I am not the only one,” says {person}. “You should see what I have on {next_subject}.”
yielding:
  - After that, {person} can hardly refuse to let you into {destination}.
  - "{person} stands aside from the door to {destination}."
  - With bad grace, {person} shows you through to {destination}.
  - "{person} no longer objects to your seeing {destination}."
mystery_changed_manner:
  - "{person} cannot meet your eye now."
  - "{person} seems almost relieved to have been found out."
  - All the starch has gone out of {person}.
  - "{person} asks again whether anyone else need know."
  - "{person} has become painfully eager to help."
  - "{person} waits, tired out, for your next question."

button_hear: "Hear {person} out, and return to {destination}"
mystery_testimony: "{whereabouts} {opinion}"
whereabouts:
  - “I was asleep, alone, and I cannot prove it,” says {person}.
  - “I went for a walk and met nobody,” says {person}, “which I know is no alibi.”
  - “I was reading by myself all night,” says {person}, “and you have only my word for that.”
  - "{person} claims to have worked late, though nobody can confirm it."
  - “Nobody saw me after supper,” {person} admits, “and nobody has sent me any note.”
opinion:
  - “But people here hide things in the oddest places, if you care to search.”
  - “Frighten one of them, and you will hear about the next.”
  - “Whoever was up to mischief somewhere else cannot have been killing him, can they?”
  - “He said that he had caught sight of whoever leaves those notes, and he wrote everything down.”
  - “Half of them would sooner hang than say where they really were.”

title_confession: "A Word with {person}"
mystery_confession: "{confessions[label.payoff]}"
confessions:
  broker: "{person} knows things about other people too, and is now ready to trade them."
  keeper: "{person} has charge of a key, and is in no position to refuse it to you."
  _: "{person} talks for a long time, but has nothing more to give you."
button_take_key: "Ask {person} for the key"
title_key: "{key_titles[label.kept]}"
key_titles: {true: "What {label.keptBy} Kept", _: "{title_other}"}
describe_key: "{key_finds[label.kept]}"
key_finds:
  true: "{label.keptBy} hands over the {lock.key}, and asks you not to say where you got it."
  _: "{place.text}\n\n{lock.found}"
about_key: "{key_origins[label.kept]}"
key_origins: {true: "You had it from {label.keptBy}.", _: "You found it in {label.title.mid}."}
repeat_key: "{key_revisits[label.kept]}"
key_revisits: {true: "{label.keptBy} has no other key to give you.", _: "{emptied}"}

## Secrets

secret_name: "{subject}'s Secret"
title_secret: "{secret_name}"
name_secret: "the {subject_calling}'s secret"
button_search: "{searches[from.type]}"
searches:
  confession: "Ask about {next_subject} the {to.about|some_calling}"
  _: "{hiding_places[to_id].button}"
hiding_places:
  - {button: Try the loose panel, found: Behind the loose panel}
  - {button: Feel along the ledge, found: At the far end of the ledge}
  - {button: Open the dented box, found: Under a layer of rags in the box}
  - {button: Look behind the door, found: In a bag on the back of the door}
  - {button: Go through the rubbish, found: At the bottom of the rubbish}
  - {button: Lift the grating, found: Pushed well down under the grating}
  - {button: Search the dark corner, found: Where the light does not reach}
  - {button: Unwrap the bundle, found: Inside three layers of sacking}

mystery_secret_site: "{sources[label.told]}"
sources:
  true: "{reasons[label.relation]}{handing}"
  _: "{hiding_places[id].found} you find {label.proof|some_proof}."
handing:
  - "{label.toldByName} fetches out {label.proof|some_proof}."
  - "{label.toldByName} has been keeping {label.proof|some_proof} for just such a day."
  - From a safe place, {label.toldByName} produces {label.proof|some_proof}.
  - What {label.toldByName} shows you is {label.proof|some_proof}.
reasons:
  subordinate: "{label.toldByName} takes orders from {subject}, and sees more than is meant. "
  predecessor: "{label.toldByName} once had {subject}'s room, and knows its hiding places. "
  proximity: "Only a thin wall divides {label.toldByName} from {subject}. "
  complicity: "{label.toldByName} helped {subject} once, and has regretted it since. "
  kinship: "{label.toldByName} and {subject} are related, though neither admits it. "
  correspondence: "{subject} used to write to {label.toldByName}, most unwisely. "
  rumour: "{label.toldByName} heard a rumour about {subject}, and took the trouble to check it. "
  _: ""

owner: "{subject} the {subject_calling}"
mystery_secret:
  - "There is only one way to read it: {owner} is hiding {label.fact|shame}."
  - "So that is what {owner} has been hiding: {label.fact|shame}."
  - The trail soon leads you to {owner}, and to {label.fact|shame}.
  - A few questions later, you know that {owner} is concealing {label.fact|shame}.
  - "Your find belongs to {owner}, and points to {label.fact|shame}."

mystery_learn_secret: "{lessons[label.clue]}"
lessons:
  alibi:
    - Yet it is an alibi too, for at the hour of the murder {subject} was {label.alibi}.
    - It also clears {subject}, who was {label.alibi} when {victim} died.
    - "But {subject} cannot be the murderer, having spent the fatal hour {label.alibi}."
    - "The shame of it proves {subject} innocent: at the fatal hour the {subject_calling} was {label.alibi}."
  tell:
    - >-
      Caught up with it is a page in {victim}'s own writing, from the day that he died: “I have
      glimpsed whoever leaves those notes. It is someone with {label.tell}.”
    - >-
      With it, overlooked, lies {victim}'s last message: “If anything happens to me, look for someone
      with {label.tell}.”
    - >-
      Stuck to it is a scrap from {victim}'s diary: “Somebody tried to kill me tonight, and will try
      again. All that I could make out was {label.tell}.”
  _: It tells you nothing of where {subject} was at the hour of the murder.

mystery_know_secret: "{jottings[label.clue]}"
jottings:
  alibi: "The secret of {owner} is {label.fact|shame}, and it is an alibi."
  tell: "The secret of {owner} is {label.fact|shame}. With it you learnt that the murderer has {label.tell}."
  _: "The secret of {owner} is {label.fact|shame}, and it is no alibi."
repeat_secret: "{reminders[label.clue]}"
reminders:
  alibi: You go over it again, and {subject}'s alibi still holds.
  tell: "You read {victim}'s words once more: his killer has {label.tell}."
  _: There is nothing more to learn here about {subject}.

## The accusation

gathering: "{setting.gathering.heading.mid}"
button_gather: "Call everyone to {gathering}"
mystery_not_ready: You know too few of their secrets to call them together yet.
title_accusation: "{setting.gathering.heading}"
mystery_accusation: >-
  {setting.waiting} They are all here, and every face is turned to you. {summings_up[murderer.mark]}
summings_up:
  none: It is time to name the murderer.
  _: You know what {victim} saw of his killer, and you know who has an alibi.

button_dossier: "Go through your papers"
title_evidence: Your Papers
mystery_dossier: >-
  You lay the notes side by side. All are in the same disguised hand, and a murderer with any sense
  would have taken care to receive one too.
button_read_note: "Take up {person}'s note"

button_accuse: "{accusations[suspect.mark]}"
accusations: {none: "Accuse {who}", _: "Accuse {who}, who has {suspect.mark}"}

mystery_verdict_right: >-
  {proofs[suspect.mark]} {person} begins to laugh, looks round the room, and stops.
proofs:
  none: You go through the notes one by one, and say who wrote them.
  _: “{victim} told us to look for {suspect.mark},” you say, “and only one of you has that and no alibi.”
title_win: The Case Is Closed
describe_win: >-
  By morning you have the whole of it in writing. {victim} had learnt of {murderer.hiding|some_shame},
  and meant to make it known; {murderer.name|the_culprit} killed him, and used everyone else's secrets
  to bury the trail. {setting.justice}
the_culprit: your prisoner

title_verdict: The Wrong Name
mystery_verdict_wrong: "{protest} {aftermath}"
protest:
  - "{who} stares at you, and is still protesting when the door closes."
  - They take {who} away, and you are almost sure.
  - “You fool,” says {who}, quite gently.
  - Nobody speaks up for {who}, and somebody is careful not to smile.
  - "{who} faints, which is taken for a confession."
aftermath:
  - Too late, you see that {person} does not fit the facts.
  - That night another unsigned note arrives, thanking you for {person}.
  - The case against {person} falls apart in a day, but by then nobody will listen to you.
  - "{person} was innocent, and whoever killed {victim} will never be named."
  - It is years before you can prove that it was not {person}.

## For labels that have no slot

text_scene: "{mystery_scene}"
text_suspect: "{mystery_suspect_intro}"
text_secret: "{mystery_secret_site}"
text_confession: "{mystery_confession}"
text_accusation: "{mystery_accusation}"
text_evidence: "{mystery_dossier}"
text_verdict: "{mystery_verdict_wrong}"
link_leverage: "{button_search}"
link_interview: "{mystery_confront}"
link_testimony: "{button_hear}"
link_directive: "{button_read_note}"
link_accuse: "{button_accuse}"
