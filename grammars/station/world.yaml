# The world of station.gg. Only the first event is dated; the rest happen as they can.

entities:
  crew/growers/01:
    name: the growers
    called: {crew/riggers/01: the cabbage club}
    agenda: to keep the seeds alive
    lies_about: [holder]
  crew/riggers/01:
    name: the riggers
    called: {crew/growers/01: the spanner people}
    agenda: to keep the air in
  module/garden/01: {name: the Garden}
  module/galley/01: {name: the Galley}
  module/foundry/01: {name: the Foundry}
  module/observatory/01: {name: the Observatory}
  relic/seeds/01: {name: the seed case}

facts:
  module/garden/01.holder: {initially: crew/growers/01}
  module/galley/01.holder: {one_of: [crew/growers/01, crew/riggers/01]}
  module/foundry/01.holder: {initially: crew/riggers/01}
  module/observatory/01.holder: {one_of: [crew/growers/01, crew/riggers/01]}
  crew/growers/01.hunger: {initially: 0}
  crew/riggers/01.hunger: {initially: 0}

drift:
  crew/growers/01.hunger: 1
  crew/riggers/01.hunger: 2

events:
  ev-arrival-1:
    kind: arrival
    tick: 1
    says: The last supply ship leaves {relic/seeds/01} in {where}.
    roles: {where: module}
    subjects: [$where, relic/seeds/01]
    needs: {relic/seeds/01.at: {known: false}}
    effects: {relic/seeds/01.at: $where}
    evidence: [a delivery note]
    claims:
      - speaker: crew/growers/01
        says: Signed for one case, four thousand kinds. Nobody is to eat it.
        facts: {relic/seeds/01.at: $where}

  strike:
    says: A stone the size of a tooth goes through {where}.
    roles: {where: module, who: crew}
    subjects: [$where]
    needs: {$where.holder: $who, $where.damage: {below: 2}}
    effects: {$where.damage: {add: 1}}
    evidence: [a ring of frost]
    claims:
      - speaker: $who
        says: A bang, then a whistle. We have put a tray over it.
        facts: {$where.damage: {at_least: 1}}

  patch:
    says: "{who} patch {where}, and keep it for their trouble."
    roles: {where: module, who: crew}
    actors: [$who]
    subjects: [$where]
    needs: {$where.damage: {at_least: 1}}
    effects: {$where.damage: {add: -1}, $where.holder: $who}
    evidence: [a bright weld]
    claims:
      - speaker: $who
        says: Whoever keeps the air in {where} keeps {where}.
        facts: {$where.holder: $who}

  seizure:
    weight: 2
    says: Hungry, {who} take {where} from {loser}.
    roles: {who: crew, loser: crew, where: module}
    actors: [$who, $loser]
    subjects: [$where]
    needs: {$who.hunger: {at_least: 20}, $where.holder: $loser}
    effects: {$who.hunger: 0, $where.holder: $who}
    evidence: [a forced hatch]
    claims:
      - speaker: $who
        says: We asked {loser} nicely, for years.
        facts: {$where.holder: $who}

  hiding:
    says: By night, {crew/growers/01} carry {relic/seeds/01} from {from} to {to}.
    secret: true
    weight: 3
    roles: {from: module, to: module}
    actors: [crew/growers/01]
    subjects: [$from, relic/seeds/01]
    needs: {relic/seeds/01.at: $from, $from.holder: crew/riggers/01, $to.holder: crew/growers/01}
    effects: {relic/seeds/01.at: $to}
    evidence: [a clean square in the dust]
    claims:
      - speaker: crew/growers/01
        says: We saw how {crew/riggers/01} looked at it. Try behind the wall of {to}.
        facts: {relic/seeds/01.at: $to}
