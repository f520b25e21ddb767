# The release study of The Archive Below: `ggc lab study.yaml -o DIR`. packet.py runs it.
grammar: archive.gg
corpus: corpus.yaml
cosmetic: [text, title, link, repeatText, closedText, items]
# Its one parameter only breaks it.
sensitivity: false
review:
  count: 12
  questions:
    - Where must the player choose a route, and what does each choice cost?
    - Can you find a lock that is out of order?

fixtures:
  self_lock: {parameters: {inject: self_lock}, seeds: 1..8, expect: "gate:no_self_lock"}
  bypass: {parameters: {inject: bypass}, seeds: 1..8, expect: "gate:no_bypass"}
  useless_cycle: {parameters: {inject: useless_cycle}, seeds: 1..8, expect: "gate:cycles_have_functions"}
  deleted_repair:
    parameters: {inject: deleted_repair}
    seeds: 1..8
    expect: fault
    message: ev-schism-38 needs relic/counterseal/01.at
  missing_port: {parameters: {inject: missing_port}, seeds: 1..8, expect: map, message: is cut off}
  contradictory_tiles:
    {parameters: {inject: contradictory_tiles}, seeds: 1..8, expect: map, message: has no solution}
  impossible_embedding:
    {parameters: {inject: impossible_embedding}, seeds: 1..8, expect: map, message: leave no wall between them}
  helpful_repair:
    {parameters: {inject: helpful_repair}, seeds: 1..8, expect: map, message: only what the mission joins}

thresholds:
  rejected: {max: 0}
