"""std.history, held to a reducer that shares nothing with it; and the station that it furnishes."""

import copy
import json
import unittest

import harness
from harness import GRAMMARS

LIFT, SEAL = "place/lift/01", "relic/counterseal/01"

# Worlds and histories are parameters, so that one program serves every test.
PROBE = f"""
use std.history;
const WORLDS = {{
  archive: load("{GRAMMARS}/archive/canon.yaml"),
  station: load("{GRAMMARS}/station/world.yaml"),
}};
param name = "archive";
param world = {{}};
param given = {{}};
param years = 44;
param chance = 0;
param without = "";
var w = len(world) > 0 ? world : WORLDS[name];
var made = len(given) > 0 ? given : simulate(w, years, chance);
var h = without == "" ? made : without_event(w, made, without);
measure faults = history_faults(w, h);
measure replayed = replay(w, h).facts;
measure midway = replay(w, h, floor(years / 2)).facts;
measure quiet = quiet_years(h);
measure claims = claims(w, h);
measure told = collect(told(w, event) for event in h.events);
measure lift = room_of(w, h, "{LIFT}");
measure seal = relic_of(h, "{SEAL}");
measure court = faction_of(h, "faction/court/01");
"""


def holds(value, test):
    if not isinstance(test, dict):
        return value == test
    ((kind, bound),) = test.items()
    number = value or 0
    return {"known": lambda: (value is not None) == bound, "not": lambda: value != bound,
            "at_least": lambda: number >= bound, "below": lambda: number < bound}[kind]()


def year_by_year(world, history, until):
    """The facts, and each event's causes, with no year compressed."""
    facts, makers, causes = dict(history["origin"]), {}, {}
    for year in range(1, until + 1):
        for fact, amount in world.get("drift", {}).items():
            facts[fact] = facts.get(fact, 0) + amount
        for event in (event for event in history["events"] if event["tick"] == year):
            assert all(holds(facts.get(fact), test) for fact, test in event["needs"].items()), event
            causes[event["id"]] = {makers[fact] for fact in event["needs"] if fact in makers}
            for fact, change in event["effects"].items():
                is_sum = isinstance(change, dict)
                facts[fact] = facts.get(fact, 0) + change["add"] if is_sum else change
                makers[fact] = event["id"]
    return facts, causes


class History(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = harness.new_folder(cls.addClassCleanup)
        grammar = folder / "probe.gg"
        grammar.write_text(PROBE)
        cls.program = harness.build(grammar, grammar.parent)

    def attempt(self, count=1, **params):
        settings = harness.settings(params)
        return harness.run(self.program, "-s", 1, "-n", count, *settings)

    def runs(self, count, **params):
        done = self.attempt(count, **params)
        self.assertEqual(done.returncode, 0, done.stderr)
        values = [json.loads(line)["value"] for line in done.stdout.splitlines()]
        return [{**value["vars"], **value["measures"]} for value in values]

    def one(self, **params):
        return self.runs(1, **params)[0]

    def both_worlds(self):
        return self.runs(20) + self.runs(40, name="station", years=200, chance=0.4)

    def test_replay_gives_the_same_state(self):
        for run in self.both_worlds():
            history = run["h"]
            facts, causes = year_by_year(run["w"], history, history["until"])
            self.assertEqual((history["facts"], run["replayed"], run["faults"]), (facts, facts, []))
            self.assertEqual({event["id"]: set(event["causes"]) for event in history["events"]},
                             causes)
            self.assertEqual(run["midway"],
                             year_by_year(run["w"], history, history["until"] // 2)[0])

    def test_a_long_history_takes_little_more_memory_than_its_ledger(self):
        settings = harness.settings({"name": "station", "years": 5000, "chance": 0.4})
        value = json.loads(harness.succeed(self.program, "-s", 1, "--max-memory", "20M", *settings))
        self.assertGreater(len(value["value"]["vars"]["h"]["events"]), 1900)
        self.assertEqual(value["value"]["measures"]["faults"], [])

    def test_new_histories_differ_and_use_every_kind_of_event(self):
        ledgers = [run["h"]["events"]
                   for run in self.runs(40, name="station", years=80, chance=0.3)]
        self.assertEqual(len(set(map(json.dumps, ledgers))), 40)
        self.assertEqual({event["kind"] for events in ledgers for event in events},
                         {"arrival", "strike", "patch", "seizure", "hiding"})

    def test_quiet_years_are_all_the_others_and_cost_no_entry(self):
        for run in self.both_worlds():
            years = [year for span in run["quiet"] for year in range(span["from"], span["to"] + 1)]
            years += [event["tick"] for event in run["h"]["events"]]
            self.assertEqual(sorted(years), list(range(1, run["h"]["until"] + 1)))
        late = self.one(years=10**9)
        self.assertEqual((len(late["h"]["events"]), late["replayed"]["place/transept/01.silt"]),
                         (6, 10**9))

    def test_an_event_that_changes_nothing_is_left_out(self):
        world = self.one(name="station")["w"]
        world["events"] = {"census": {"needs": {"module/garden/01.holder": {"known": True}},
                                      "effects": {"module/garden/01.holder": "crew/growers/01"}}}
        self.assertEqual(self.one(world=world, chance=1)["h"]["events"], [])

    def test_deleting_the_repair_invalidates_the_counterseal_and_the_lift(self):
        whole, cut = self.one(), self.one(without="ev-repair-31")
        self.assertEqual((whole["seal"]["at"], whole["lift"]["damage"]["material"]),
                         ("place/reliquary/01", "saltstone and iron"))
        self.assertEqual(cut["seal"], {"id": SEAL, "sources": []})
        self.assertEqual(cut["lift"]["damage"],
                         {"level": 2, "material": "saltstone", "sources": ["ev-flood-27"]})
        self.assertEqual([event["tick"] for event in cut["h"]["events"]], [12, 19, 27])
        self.assertIn(LIFT, whole["court"]["holds"])

    def test_each_claim_cites_known_or_disputed_facts(self):
        for run in self.both_worlds():
            ticks = {event["id"]: event["tick"] for event in run["h"]["events"]}
            for claim in run["claims"][:12]:
                facts, _ = year_by_year(run["w"], run["h"], ticks[claim["event"]])
                false = [fact for fact, test in claim["claimedFacts"].items()
                         if not holds(facts[fact], test)]
                self.assertEqual(claim["knownFacts"], list(claim["claimedFacts"]))
                self.assertEqual((claim["disputedFacts"], bool(claim["contradictedBy"])),
                                 (false, bool(false)))
        self.assertEqual(self.one()["claims"][-1]["contradictedBy"], ["wage_tally", "hollow_glass"])

    def test_names_and_prose_have_no_authority(self):
        before = self.one()
        world = copy.deepcopy(before["w"])
        world["entities"]["person/glass-regent/01"] = {"name": "the Queen of Bottles"}
        world["events"]["ev-flood-27"]["says"] = "There was no flood."
        after = self.one(world=world)
        self.assertEqual((after["h"], after["lift"], after["faults"]),
                         (before["h"], before["lift"], []))
        self.assertIn("the Usurper in Blue", str(before["claims"]))
        self.assertIn("the Queen of Bottles", str(after["claims"]))
        self.assertIn("There was no flood.", after["told"])

    def faults_with(self, name, **fields):
        world = self.one()["w"]
        world["events"][name] = {**world["events"].get(name, {}), **fields}
        return self.one(world=world)["faults"]

    def test_an_event_that_rests_on_nothing_is_refused(self):
        self.assertEqual(
            self.faults_with("ev-duel-20", tick=20, actors=["$who"],
                             roles={"who": ["person/nobody/01"]},
                             effects={f"{LIFT}.stained": True}),
            ["ev-duel-20 names person/nobody/01, which is no entity",
             "ev-duel-20 rests on nothing: it has no needs", "ev-duel-20 leaves no evidence"])

    def test_a_claim_beyond_its_speaker_is_refused(self):
        for facts, fault in [
            ({}, "cites no fact"),
            ({f"{SEAL}.at": "place/reliquary/01"}, "which the speaker cannot know"),
            ({f"{LIFT}.damage": 0}, "of which the speaker does not lie"),
            ({"place/transept/01.quarry": "south"}, "no evidence could show it"),
        ]:
            claims = [{"speaker": "faction/court/01", "facts": facts}]
            self.assertIn(fault, "\n".join(self.faults_with("ev-restoration-44", claims=claims)))

    def test_a_ledger_that_was_tampered_with_is_refused(self):
        history = self.one()["h"]
        events = history["events"]
        for change, fault in [
            ({"facts": {**history["facts"], f"{LIFT}.damage": 0}}, "does not replay"),
            ({"events": [events[1], events[0], *events[2:]]}, "ev-survey-12 is out of order"),
            ({"events": events[:3] + events[4:]}, f"ev-schism-38 needs {SEAL}.at"),
            ({"events": [*events[:5], {**events[5], "causes": []}]},
             "ev-restoration-44 has the causes []"),
        ]:
            self.assertIn(fault, "\n".join(self.one(given={**history, **change})["faults"]))

    def test_mistakes_in_a_world_are_named(self):
        for fields, message in [
            ({"needs": {f"{LIFT}.damage": {"at_least": 9}}}, "ev-repair-31 cannot happen"),
            ({"needs": {f"{LIFT}.damage": {"above": 1}}}, "is no test"),
            ({"effects": {f"{LIFT}.damage": {"less": 1}}}, "is no effect"),
            ({"effects": {f"{LIFT}.holder": "$nobody"}}, "ev-repair-31 has no role $nobody"),
            ({"effect": {}}, "ev-repair-31 has the unknown key effect"),
            ({"roles": {"camp": "inn", "keeper": "faction"}}, "no entity is of the kind inn"),
            ({"actors": "$keeper"}, "`actors` of ev-repair-31 is a list, and not $keeper"),
            ({"needs": ["x"]}, "`needs` of ev-repair-31 is a record"),
            ({"weight": -1}, "`weight` of ev-repair-31 is a number from 0"),
            ({"claims": ["Ours."]}, "a claim of ev-repair-31 is a record"),
            ({"effects": {f"{LIFT}.damage": {"add": "one"}}}, "ev-repair-31 adds one to"),
        ]:
            world = self.one()["w"]
            world["events"]["ev-repair-31"].update(fields)
            self.assertIn(message, self.attempt(world=world).stderr)

    def test_a_slip_cannot_keep_an_undated_event_from_happening(self):
        for fact, message in [("place/lfit/01.damage", "names place/lfit/01, which is no entity"),
                              (f"{LIFT}.damgae", "nothing ever sets that attribute")]:
            world = self.one()["w"]
            world["events"]["rust"] = {"needs": {fact: 1}, "effects": {f"{LIFT}.damage": 2}}
            self.assertIn(message, self.attempt(world=world).stderr)


class Station(harness.TestCase):
    def test_every_history_gives_a_game_that_can_be_won(self):
        self.assertEqual({path.suffix for path in (GRAMMARS / "station").iterdir()},
                         {".gg", ".yaml"})
        program = harness.build(GRAMMARS / "station" / "station.gg", self.folder)
        for years in 1, 60, 300:
            graphs = harness.succeed(program, "-s", 1, "-n", 60, "--set", f"years={years}")
            self.assertIn("60 of 60", harness.succeed(harness.GGC, "qc", "-", input=graphs))
        self.assertEqual(len({json.dumps(json.loads(line)["nodes"])
                              for line in graphs.splitlines()}), 60)
        self.assertIn("winnable: yes", harness.succeed(harness.GGC, "story", "-", "--check",
                                                       input=graphs.splitlines()[0]))
        harness.succeed(harness.GGC, "storylets", self.write("graph.json", graphs.splitlines()[0]))


if __name__ == "__main__":
    unittest.main()
