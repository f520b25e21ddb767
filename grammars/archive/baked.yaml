# What `ggc bake` may propose for The Archive Below. The seed chooses which wall broke, who is to
# blame and where the relic lies, so no text may say.
version: 1
revision: 1
canon: canon.yaml
rights: The only references are this specification and canon.yaml, both under the project's licence.
blocklist: [abandon all hope, abandon hope, look on my works, speak friend and enter, here be dragons]

voices:
  court:
    about: Formal and impersonal. The court speaks of law and order, and never of labour or cost.
    examples: ["Let it be recorded that the stair is lawful, and that lawful persons may use it."]
    marks: [lawful, decree, decreed, ordained, let it be]
    avoid: [sorry, maybe, paid, wages, "I"]
    longest_sentence: 24
  cartographers:
    about: Working notes in chalk. Short sentences, with a measurement in them.
    examples: ["Nine paces, dry. Ten paces, not."]
    marks: [paces, fathom, fathoms, spans, measured]
    avoid: [lawful, glorious, majesty]
    longest_sentence: 12

contents:
  plaque:
    purpose: >-
      The Regent's plaque in the False Restoration. It claims the repair for the court and calls the
      Archive whole. It may pass over the schism, but it cannot deny the flood.
    canon: [ev-decree-19, ev-flood-27, ev-repair-31, ev-restoration-44,
            person/glass-regent/01, faction/court/01]
    forbidden: [no flood, "never * flood", "flood * never", "sea * never", "second * counterseal",
                "two * counterseals", north, east, west]
    voice: court
    words: [18, 32]
    fit: &plate {columns: 32, lines: 7}
    candidates: 10

  lift_inscription:
    purpose: The decree, cut over the gate of the lift years before the flood.
    canon: [ev-decree-19, person/glass-regent/01, faction/court/01]
    forbidden: [flood, counterseal, north, east, west]
    voice: court
    words: [10, 26]
    fit: *plate
    candidates: 3

  gallery_scratch:
    purpose: A surveyor's note on the wall of the gallery, from the year of the survey.
    canon: [ev-survey-12, faction/cartographers/01]
    forbidden: [flood, counterseal, north, east, west]
    voice: cartographers
    words: [10, 26]
    fit: *plate
    candidates: 3

  dressing:
    kind: plan
    purpose: Things that the events left lying about, so that a visitor can read their order.
    canon: [ev-survey-12, ev-flood-27, ev-repair-31, ev-restoration-44]
    placements: [4, 8]
    props:
      survey_rod: {about: A corroded measuring rod, events: [ev-survey-12], zones: [transept, gallery]}
      salt_chart: {about: A chart scratched in salt, events: [ev-survey-12], zones: [gallery]}
      silt_heap: {about: What the water left, events: [ev-flood-27]}
      iron_brace: {about: The menders' ironwork, events: [ev-repair-31], zones: [lift]}
      blue_glass: {about: A polished pane, events: [ev-restoration-44], zones: [restoration]}
    zones:
      transept: {tiles: 5}
      gallery: {tiles: 3}
      lift: {tiles: 3}
      restoration: {tiles: 4}
    candidates: 3
