"""Text grammars, against a model that follows docs/text.md and shares no code with ggc."""

import json
import unittest

import harness
from evidence_fixture import MASK, xxh64


def hashed(key, seed):
    return xxh64(key.encode(), seed)


class Stream:
    def __init__(self, state):
        self.state = state

    def next(self):
        z = self.state = self.state + 0x9E3779B97F4A7C15 & MASK
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
        z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
        return z ^ z >> 31

    def below(self, n):
        while True:
            product = self.next() * n
            if product & MASK >= 2**64 % n:
                return product >> 64


def choose(stream, weighted):
    drawn = stream.below(sum(weight for _, weight in weighted) << 24) >> 24
    return [item for item, weight in weighted for _ in range(weight)][drawn]


class Bag:
    def __init__(self):
        self.rows, self.dealt, self.last = {}, {}, None

    def deal(self, ticket, *piles):
        """A pile is its alternatives and their weight."""
        if (ticket, piles) in self.dealt:
            return self.dealt[ticket, piles]
        stream = Stream(ticket)
        rows = [self.rows.setdefault(pile, list(pile[0] * pile[1])) for pile in piles]
        refilled = not any(rows)
        if refilled:
            for row, (items, weight) in zip(rows, piles):
                row.extend(items * weight)
        places = [(row, i) for row in rows for i in range(len(row))]
        while True:
            row, i = places[stream.below(len(places))]
            if not refilled or row[i] != self.last:
                break
        self.last = self.dealt[ticket, piles] = row[i]
        row[i] = row[-1]
        row.pop()
        return self.last


MODELLED = """
    const metals = ["tin", "gold", "iron"];
    text beast = "owl", "fox" weight 3, ...["elk", "ram"] weight 2;
    bag colour(n) = "red", "green", "blue" weight 2, ...metals where n % 2 == 0;
    bag gem = "jet", "opal", "ruby";
    text hero;
    text tale = "${save(hero, beast, "cat")}${chain}${forget(hero)}";
    text chain = "${hero} ${chain}", "${pet}+${pet}${roll(1, 6)}" let pet = beast;
    var last = beast;
    start #hub;
    stage grow limit 20 {
      (h: #hub) => h -[{first: beast, second: beast}]->
        ({tale: tale, colour: colour(iter), gem: keyed(iter % 3, gem), own: own,
          filled: fill("{m} {m[k]}", {m: metals}, {k: iter % 2})})
      let own = beast;
    }
"""


def modelled(seed):
    """The labels of MODELLED's new nodes, those of its edges, and its var."""
    uses: dict[str, int] = {}
    colours, gems, metals = Bag(), Bag(), Bag()
    metal = (("tin", "gold", "iron"), 1)

    def stream(key):
        uses[key] = uses.get(key, -1) + 1
        return Stream(hashed(f"text/{key}" + (f"#{uses[key]}" if uses[key] else ""), seed))

    def beast(draws):
        return choose(draws, [("owl", 1), ("fox", 3), ("elk", 2), ("ram", 2)])

    def chain(draws, heroes):
        if choose(draws, [(True, 1), (False, 1)]):
            return f"{heroes[draws.below(2)]} {chain(draws, heroes)}"
        pet = beast(draws)
        return f"{pet}+{pet}{1 + draws.below(6)}"

    nodes, edges = [], []
    for step in range(20):
        node = step + 2
        tale = stream(f"tale/{node}")
        choose(tale, [(None, 1)])
        piles = [(("red", "green"), 1), (("blue",), 2)] + [metal] * (step % 2 == 0)
        keyed = Stream(hashed("text/gem", Stream(hashed(f"key/{step % 3}", seed)).next()))
        loose = metals.deal(stream(f"fill/{node}").next(), metal)
        nodes.append({
            "tale": chain(tale, [beast(tale), "cat"]),
            "colour": colours.deal(stream(f"colour/{node}").next(), *piles),
            "gem": gems.deal(keyed.next(), (("jet", "opal", "ruby"), 1)),
            "own": beast(stream("beast/1")),
            "filled": f"{loose} {metals.deal(hashed(str(step % 2), seed + 3 & MASK), metal)}",
        })
        edges.append({key: beast(stream(f"beast/1>{node}")) for key in ["first", "second"]})
    return nodes, edges, {"last": beast(stream("beast"))}


def labels(elements):
    return [element.get("value") for element in elements]


class Text(harness.TestCase):
    def program(self, source, engine="incremental", name="text"):
        return harness.build(self.write(f"{name}.gg", source), self.folder, engine)

    def graphs(self, program, *options):
        return harness.json_lines(harness.succeed(program, *options))

    def test_both_engines_give_what_the_manual_defines(self):
        for engine in harness.ENGINES:
            program = self.program(MODELLED, engine)
            # One context makes them all, so this also shows that a run starts with full bags.
            for seed, graph in enumerate(self.graphs(program, "-s", 1, "-n", 30, "-j", 1), 1):
                found = labels(graph["nodes"])[1:], labels(graph["edges"]), graph["value"]["vars"]
                self.assertEqual(found, modelled(seed), f"{engine}, seed {seed}")

    def test_editing_words_moves_no_room_and_no_other_text(self):
        rules = """start #room;
            text mood = "calm", "grim", "odd";
            stage grow limit 40 {
              (r: #room) => r -> (#room{name: name, size: roll(1, 9), mood: mood});
            }"""
        wordings = ['text name = "a", "b";', 'bag name = "${pick([1, 2])}${name}", "c", "d";']
        plain, edited = (self.graphs(self.program(rules + w), "-s", 1, "-n", 5) for w in wordings)
        self.assertNotEqual(plain, edited)
        for graph in plain + edited:
            for label in labels(graph["nodes"]):
                label.pop("name", None)
        self.assertEqual(plain, edited)

    def test_a_failed_attempt_puts_its_cards_back(self):
        for engine in harness.ENGINES:
            program = self.program("""bag card = ...1..9;
                start #hub;
                primitive deal(name) {
                  stage "${name}" limit 3 { (h: #hub) => h -> ({card: card, luck: roll(1, 2)}); }
                }
                deal("before");
                attempt 10000 {
                  deal("outer");
                  attempt 2 { deal("inner"); gate some: count(({luck: 1})) > 3; }
                  gate more: count(({luck: 1})) > 5;
                }""", engine)
            for graph in self.graphs(program, "-s", 1, "-n", 50):
                cards = [label["card"] for label in labels(graph["nodes"])[1:]]
                self.assertEqual(sorted(cards), list(range(1, 10)))

    def test_bags_outlast_collections_and_never_stutter(self):
        program = self.program("""bag card = ...collect("card ${i}" for i in 1..7);
            const numbers = 1..5000;
            bag big = ...numbers;
            start #hub;
            stage grow limit 5000 {
              (h: #hub) => (h += {junk: 1..50 + iter % 2}) -> ({card: card, big: big});
            }""")
        made = labels(self.graphs(program, "-s", 1)[0]["nodes"])[1:]
        cards = [label["card"] for label in made]
        self.assertEqual(len({label["big"] for label in made}), 5000)
        self.assertTrue(all(len(set(cards[i:i + 7])) == 7 for i in range(0, 4990, 7)))
        self.assertTrue(all(a != b for a, b in zip(cards, cards[1:])))

    def test_a_choice_saved_in_a_fold_outlasts_its_garbage(self):
        program = self.program("""text hero = "nobody";
            text day(i) = i == 1 ? save(hero, "hero ${i}") : "nothing happened on day ${i}";
            text tale = "${fold(day(i) for i in 1..20000 from last = "")} to ${hero}";
            start (fold(tale for n in 1..20 from last = ""));""")
        # The tales make 20 MB of garbage in all, and each one's is freed when it has been told.
        graph, = self.graphs(program, "-s", 1, "--max-memory", "8M")
        self.assertEqual(labels(graph["nodes"]), ["nothing happened on day 20000 to hero 1"])

    def test_a_save_keeps_text_and_a_run_from_it_goes_on(self):
        program = self.program("""bag word = "é", "${word}!", "x";
            start #hub; stage grow limit 5 { (h: #hub) => h -> (word()); }""")
        save = self.folder / "game.ggsave"
        harness.succeed(program, "-s", 3, "-o", save)
        first = labels(self.graphs(program, "-s", 3)[0]["nodes"])
        longer = labels(self.graphs(program, "-s", 4, "-i", save)[0]["nodes"])
        self.assertEqual((longer[:6], len(longer)), (first, 11))

    def test_modifiers_and_templates(self):
        cases = {
            "a": {"owl": "an owl", "Hour": "an Hour", "unicorn": "a unicorn", "ewe": "a ewe",
                  "uninvited guest": "an uninvited guest", "one-eyed cat": "a one-eyed cat",
                  "onion": "an onion", "8": "an 8", '"ant"': 'an "ant"', "": "a ",
                  "élan": "an élan", "Île": "an Île", "ñu": "a ñu", "X-ray": "an X-ray"},
            "plural": {"red fox": "red foxes", "pony": "ponies", "day": "days", "Wolf": "Wolves",
                       "witch": "witches", "month": "months", "woman": "women", "sheep": "sheep",
                       "human": "humans", "Child!": "Children!", "": "", "oasis": "oases",
                       "Roman": "Romans", "midwife": "midwives", "epoch": "epochs"},
            "plural_first": {"cup of tea": "cups of tea", "man-o-war x": "man-o-wars x"},
            "past": {"walk": "walked", "cry": "cried", "play": "played", "stop": "stopped",
                     "open": "opened", "bake": "baked", "go": "went", "Run": "Ran", "fix": "fixed",
                     "cast": "cast", "spend": "spent", "admit": "admitted", "panic": "panicked"},
            "capitalize": {"éa b": "Éa b", "«ёж»": "«Ёж»", "1st": "1st", "😀a": "😀a", "": ""},
            "capitalize_all": {"the cat's half-life": "The Cat's Half-Life", "ωa žb": "Ωa Žb"},
        }
        words = {"one": ["ox"], "table": {"1": "first", "none": "no key", "_": "other"},
                 "alias": "{pair}", "pair": {"left": "l {one}"}, "name": "wall of the wind",
                 "tiers": {"once": ["x"], "then": "y"}, "place": "The Hall"}
        templates = {"{one.a.cap} {one.s.upper}": "An ox OXEN", "{{{n}}} }": "{1} }",
                     "{table[n]}, {table[raw]}, {table[gone]}": "first, other, no key",
                     "{alias.left}": "l ox", "{raw} {raw.cap}": "{one} {One}",
                     "{gone.x|n|gone[n]} {one|gone}": "1 ox", "{name.heading}": "Wall of the Wind",
                     "{tiers[n]}{tiers[raw]}{tiers[n]}": "xyx", "in {place.mid}": "in the Hall"}
        calls = [f"{f}({json.dumps(word)} + blank)" for f in cases for word in cases[f]]
        calls += [f'fill({json.dumps(t)}, words, {{n: 1, raw: "{{one}}"}})' for t in templates]
        calls += ['replace("aaa-a" + blank, "aa", "b")', 'capitalize(a("elk"))']
        program = self.program(f"""param blank = ""; const words = {json.dumps(words)};
                                   start ([{", ".join(calls)}]);""")
        expected = [text for table in [*cases.values(), templates] for text in table.values()]
        self.assertEqual(labels(self.graphs(program, "-s", 1)[0]["nodes"]),
                         [expected + ["ba-a", "An elk"]])

    def test_faults_and_limits_name_their_cause(self):
        cases = {
            "endless": "100 symbols inside one another",
            "wide(40)": "10^6 symbols in one call",
            "unsaved": 'the text "unsaved" has no alternative',
            "halves": "a weight in a bag is a whole number",
            "spread(3)": "needs a list, not 3",
            "plural(which)": "`plural` needs a string",
            'fill("a {gone} b", {})': 'no text for "{gone}"',
            'fill("a {x}", {x: [null]})': 'no text for "{x}"',
            'fill("{x", {x: "y"})': "malformed reference",
            'fill("{x[x}", {x: "y"})': "lacks a `]`",
            'fill("{x}", {x: "{x}"})': "100 symbols inside one another",
            'fill("{x}", {x: "a{x.cap}"})': "100 symbols inside one another",
            'fill("{x}", {x: "{y[x]}", y: {}})': "100 symbols inside one another",
        }
        choice = " ".join(f"which == {i} ? {call} :" for i, call in enumerate(cases))
        program = self.program(f"""param which = 0;
            text endless = "a${{endless}}"; text unsaved; bag halves = "a" weight 0.5;
            text wide(n) = "" where n == 0, "${{wide(n - 1)}}${{wide(n - 1)}}" where n > 0;
            text spread(list) = ...list;
            start ({choice} none);""")
        for which, cause in enumerate(cases.values()):
            done = harness.run(program, "-s", 1, "--set", f"which={which}")
            self.assertEqual(done.returncode, 4, done.stderr)
            self.assertIn(cause, done.stderr)
            self.assertRegex(done.stderr, r"text\.gg:\d+")

    def test_words_are_in_the_digest_and_constants_cost_no_code(self):
        def code(words):
            source = self.write("a.gg", f"text word = {words}; start (word());")
            return harness.translate(source, self.folder).read_text()
        few, many = code('"a", "b"'), code(", ".join(f'"w{i}"' for i in range(500)))
        digests = [text.split("GGRT_ABI, ")[1].split("\n")[0] for text in (few, many)]
        self.assertNotEqual(*digests)
        self.assertEqual(many.count("ggrt_offer_list("), 1)
        self.assertNotIn("case 1:", many)


if __name__ == "__main__":
    unittest.main()
