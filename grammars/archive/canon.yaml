# The canon of The Archive Below: all that the game and its baked text may refer to. It is a world
# for std.history. The six events always happen; the seed casts their roles.

entities:
  person/glass-regent/01:
    name: the Glass Regent
    called: {faction/cartographers/01: the Usurper in Blue}
  faction/court/01:
    name: the glass court
    called: {faction/cartographers/01: the blue coats}
    agenda: to have made everything whole, and to owe nobody for it
    lies_about: [mended_by, breach, restored]
  faction/cartographers/01:
    name: the Salt Cartographers
    called: {faction/court/01: the chalk-handed guild}
    agenda: to have measured truly, and to have been robbed
    lies_about: [breach]
  place/entrance/01: {name: the Entrance Hall}
  place/gallery/01: {name: the Salt Gallery}
  place/transept/01: {name: the Flooded Transept}
  place/lift/01: {name: the Counterweight Lift}
  place/reliquary/01: {name: the Reliquary Walk}
  place/restoration/01: {name: the False Restoration}
  place/vault/01: {name: the Glass Vault}
  route/shortcut/01: {name: the reliquary shortcut}
  route/crossing/01: {name: the flooded crossing}
  route/stair/01: {name: the porters' stair}
  route/processional/01: {name: the processional}
  relic/counterseal/01: {name: the counterseal}
  relic/bell/01: {name: the sounding bell}
  relic/lens/01: {name: the Regent's lens}
  relic/staff/01: {name: the tide staff}

facts:
  place/transept/01.quarry:
    says: The court's glassworks quarried sand from behind one wall of the transept.
    one_of: [north, east, west]
  place/transept/01.bore: {says: The Cartographers bored into another wall to sound the sea.}
  place/transept/01.breach: {says: The sea came in through one wall of the transept.}
  place/transept/01.damage: {says: The flood did its worst in the transept.}
  place/transept/01.silt: {says: Salt gathers in the transept every year., initially: 0}
  place/gallery/01.damage: {says: The flood may have reached the gallery.}
  place/reliquary/01.damage: {says: The flood may have reached the reliquary.}
  place/lift/01.damage: {says: The flood broke the lift.}
  place/lift/01.material: {says: The lift is old saltstone patched with the Regent's iron., initially: saltstone}
  place/lift/01.holder: {says: The decree kept the lift for the court.}
  place/lift/01.mended_by: {says: The Cartographers mended the lift.}
  place/restoration/01.damage: {says: The flood cracked the great hall.}
  place/restoration/01.material: {says: Blue glass was laid over the hall's damage., initially: saltstone}
  place/restoration/01.restored: {says: The hall was covered and never mended.}
  faction/cartographers/01.lodging: {says: The lift's menders camped in one of the halls.}
  faction/cartographers/01.standing: {says: The Cartographers served the court and then broke with it., initially: sworn}
  route/stair/01.holder: {says: One faction kept the porters' stair.}
  route/crossing/01.holder: {says: One faction kept the flooded crossing.}
  route/shortcut/01.holder: {says: One faction kept the reliquary shortcut.}
  route/processional/01.holder: {says: One faction kept the processional.}
  relic/counterseal/01.at: {says: The one counterseal was cast at the repair and hidden in the reliquary at the schism.}
  relic/bell/01.at: {says: The sounding bell may have been hidden from the restorers.}
  relic/lens/01.at: {says: The Regent's lens may have been hidden from the restorers.}
  relic/staff/01.at: {says: The tide staff may have been hidden from the restorers.}

drift:
  place/transept/01.silt: 1

events:
  ev-survey-12:
    kind: survey
    tick: 12
    says: The Salt Cartographers survey the transept, and bore into its {wall} wall.
    roles: {wall: [north, east, west]}
    actors: [faction/cartographers/01]
    subjects: [place/gallery/01, place/transept/01]
    needs:
      place/transept/01.quarry: {not: $wall}
    effects:
      place/transept/01.bore: $wall
    evidence: [salt_chart]
    claims:
      - speaker: faction/cartographers/01
        says: We bored the {wall} wall, one arm deep, and heard the sea breathing. We stopped the hole with lead.
        facts: {place/transept/01.bore: $wall}

  ev-decree-19:
    kind: decree
    tick: 19
    says: The Glass Regent keeps the lift for the court and its quarry behind the {wall} wall.
    roles:
      wall: [north, east, west]
      keeper: faction
    actors: [person/glass-regent/01, faction/court/01]
    subjects: [place/lift/01, route/stair/01]
    needs:
      place/transept/01.quarry: $wall
    effects:
      place/lift/01.holder: faction/court/01
      route/stair/01.holder: $keeper
    evidence: [decree_plate]
    claims:
      - speaker: faction/court/01
        says: None shall ascend but the court, and the sand that the court digs from behind the transept's {wall} wall.
        facts: {place/transept/01.quarry: $wall, place/lift/01.holder: faction/court/01}

  ev-flood-27:
    kind: flood
    tick: 27
    says: The sea breaks through the {wall} wall, drowns the transept and wrecks the lift.
    roles:
      wall: [north, east, west]
      bored: [north, east, west]
      quarried: [north, east, west]
      height: [3, 4, 5]
      in_gallery: [0, 1, 2]
      in_reliquary: [0, 1, 2]
    subjects: [place/transept/01, place/lift/01, place/restoration/01]
    needs:
      place/transept/01.bore: $bored
      place/transept/01.quarry: $quarried
    effects:
      place/transept/01.breach: $wall
      place/transept/01.damage: {add: $height}
      place/gallery/01.damage: {add: $in_gallery}
      place/reliquary/01.damage: {add: $in_reliquary}
      place/lift/01.damage: {add: 2}
      place/restoration/01.damage: {add: 2}
    evidence: [tide_mark]
    claims:
      - speaker: faction/court/01
        says: The sea entered where {faction/cartographers/01} bored.
        facts: {place/transept/01.breach: $bored}
      - speaker: faction/cartographers/01
        says: The sea entered where {person/glass-regent/01} dug.
        facts: {place/transept/01.breach: $quarried}

  ev-repair-31:
    kind: repair
    tick: 31
    says: The Cartographers mend the lift with the Regent's iron, and cast the counterseal that frees it.
    roles:
      camp: [place/gallery/01, place/transept/01, place/lift/01]
      keeper: faction
    actors: [faction/cartographers/01, faction/court/01]
    subjects: [place/lift/01, relic/counterseal/01, route/crossing/01]
    needs:
      place/lift/01.damage: {at_least: 2}
      place/lift/01.holder: faction/court/01
    effects:
      place/lift/01.damage: {add: -1}
      place/lift/01.material: saltstone and iron
      place/lift/01.mended_by: faction/cartographers/01
      faction/cartographers/01.lodging: $camp
      relic/counterseal/01.at: place/lift/01
      route/crossing/01.holder: $keeper
    evidence: [wage_tally]
    claims:
      - speaker: faction/cartographers/01
        says: Their iron, our hands. Two hundred days. Paid for none.
        facts: {place/lift/01.mended_by: faction/cartographers/01}

  ev-schism-38:
    kind: schism
    tick: 38
    secret: true
    says: Unpaid and barred from the lift, the Cartographers break with the court and hide the counterseal.
    roles:
      shortcut: [faction/cartographers/01, faction/court/01]
      processional: [faction/cartographers/01, faction/court/01]
    actors: [faction/cartographers/01]
    subjects: [place/reliquary/01, relic/counterseal/01, route/shortcut/01, route/processional/01]
    needs:
      place/lift/01.holder: faction/court/01
      relic/counterseal/01.at: place/lift/01
    effects:
      faction/cartographers/01.standing: estranged
      relic/counterseal/01.at: place/reliquary/01
      route/shortcut/01.holder: $shortcut
      route/processional/01.holder: $processional
    evidence: [confession]
    claims:
      - speaker: faction/cartographers/01
        says: I took it. If we may not ride what we mended, let {person/glass-regent/01} walk.
        facts: {relic/counterseal/01.at: place/reliquary/01}

  ev-restoration-44:
    kind: restoration
    tick: 44
    says: The court lays blue glass over the damage and calls the Archive restored. Someone hides {relic} in {hiding}.
    roles:
      relic: [relic/bell/01, relic/lens/01, relic/staff/01]
      hiding: [place/gallery/01, place/transept/01, place/lift/01, place/reliquary/01]
    actors: [person/glass-regent/01, faction/court/01]
    subjects: [place/restoration/01, $relic]
    needs:
      place/restoration/01.damage: {at_least: 1}
      place/lift/01.mended_by: faction/cartographers/01
      faction/cartographers/01.standing: estranged
    effects:
      place/restoration/01.material: blue glass over saltstone
      place/restoration/01.restored: false
      $relic.at: $hiding
    evidence: [hollow_glass]
    claims:
      - speaker: faction/court/01
        says: By the court's own hand, the restoration of lawful ascent. Nothing here is broken.
        facts: {place/lift/01.mended_by: faction/court/01, place/restoration/01.restored: true}
