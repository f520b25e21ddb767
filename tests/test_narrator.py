"""The narrator: its prose, its use in a generator, and models, which are mocks on this machine."""

import collections
import http.server
import json
import re
import shlex
import socket
import sys
import threading
import time
import unittest

import harness
from harness import GGC, ROOT

THEMES = ["space_opera", "gothic_horror", "high_fantasy", "steampunk", "post_apocalyptic",
          "cosmic_horror", "cyberpunk", "dark_fairy_tale", "pirate_adventure", "eldritch_deep_sea"]
SLOTS = re.findall(r"^const (\w+)", (ROOT / "grammars/std/slots.gg").read_text(), re.M)
PROSE_FIELDS = ["text", "repeatText", "openText", "finishText", "closedText", "description"]
LOCKS = [" ".join(entry.split("\n\n")[0].split()) for theme in THEMES for entry in
         (ROOT / f"grammars/std/prose/{theme}.yaml").read_text().split("- key: ")[1:]]
KEY = "sk-test-0123456789"


def graph_file(nodes, edges):
    return json.dumps({
        "nodes": [{"v": str(i), "value": label} for i, label in enumerate(nodes)],
        "edges": [{"v": str(v), "w": str(w), "value": label} for v, w, label in edges]})


# A start, a key, its door and the goal, with twelve slots.
SMALL = graph_file(
    [{"type": "start", "nodeId": "start", "text": "[theme_intro]"},
     {"type": "key", "pairId": "p", "text": "[describe_key]"},
     {"type": "door", "pairId": "p", "text": "[describe_door]"},
     {"type": "win", "text": "[describe_win]"}],
    [(0, 1, {"link": "[button_passage]"}), (1, 0, {"type": "return", "link": "[button_return]"}),
     (0, 2, {"link": "[button_passage]"}), (2, 0, {"type": "return", "link": "[button_return]"}),
     (2, 3, {"link": "[describe_unlock]", "before": "[describe_passage]",
             "closedText": "[describe_door]",
             "prereq": {"pairId": "p", "after": "[describe_after_unlock]"}})])


def texts_of(story):
    found = [passage["text"] for passage in story["passages"]]
    found += [link[key] for link in story["links"] for key in ["linkText", "text", "closedText"]]
    return [text["first"] for text in found if text]


class Generators(unittest.TestCase):
    """The catalogue's largest example, with and without `narrate`."""

    @classmethod
    def setUpClass(cls):
        cls.folder = harness.new_folder(cls.addClassCleanup)
        plain = harness.GRAMMARS / "dungeon.gg"
        told = cls.folder / "told.gg"
        told.write_text(plain.read_text() + 'use std.narrator; param theme = ""; narrate(theme);')
        cls.plain, cls.told = harness.build(plain, cls.folder), harness.build(told, cls.folder)
        count = 100 if harness.SWEEP else 3
        batches = [harness.succeed(cls.told, "-s", 100 * i, "-n", count, "--set", f"theme={theme}")
                   for i, theme in enumerate(THEMES)]
        cls.graphs = [json.loads(line) for batch in batches for line in batch.splitlines()]

    def test_no_sentence_repeats_and_nothing_leaks(self):
        for graph in self.graphs:
            labels = [element["value"] for element in graph["nodes"] + graph["edges"]]
            texts = [label[key] for label in labels for key in PROSE_FIELDS if key in label]
            texts += [label["prereq"].get("after", "") for label in labels if "prereq" in label]
            sentences = collections.Counter(
                part for text in texts if text for part in re.split(r"(?<=[.!?])\s+", text))
            self.assertEqual([s for s, count in sentences.items() if count > 1], [])
            for text in texts + [label.get("link") or label["title"] for label in labels]:
                self.assertNotRegex(text, r"[][{}_#\d]|  |^[a-z]| [.,]")

    def test_no_sentence_repeats_in_the_story(self):
        for graph in self.graphs[::3]:
            ir = json.loads(harness.succeed(harness.GGC, "story", "-", input=json.dumps(graph)))
            texts = [entry.get(key) for entry in ir["passages"] + ir["links"] + ir["items"]
                     for key in ["text", "closedText", "description", "takeText"]]
            sentences = collections.Counter(
                part for text in texts if text for wording in text.values() if wording
                for part in re.split(r"(?<=[.!?])”?\s+", wording))
            self.assertEqual([s for s, count in sentences.items() if count > 1], [])

    def test_every_room_is_written_out_and_told_briefly_the_second_time(self):
        for graph in self.graphs:
            labels = [node["value"] for node in graph["nodes"]]
            written = (ROOT / f"grammars/std/prose/{labels[0]['theme']}.yaml").read_text()
            for label in labels:
                if label["type"] in ("room", "dead_end"):
                    self.assertIn(f"- name: {label['title'].removeprefix('The ')}\n", written)
                    self.assertIn(label["title"].removeprefix("The "), label["repeatText"])

    def test_the_way_to_a_battle_names_the_monster(self):
        ways = 0
        for graph in self.graphs:
            labels = {node["v"]: node["value"] for node in graph["nodes"]}
            for edge in graph["edges"]:
                if labels[edge["w"]]["type"] == "choice" and edge["value"]["type"] == "path":
                    self.assertIn(labels[edge["w"]]["title"][1:], edge["value"]["link"])
                    ways += 1
        self.assertTrue(ways)

    def test_a_places_buttons_differ(self):
        for graph in self.graphs:
            buttons = [(edge["v"], edge["value"]["link"]) for edge in graph["edges"]
                       if edge["value"]["type"] != "consequence"]
            self.assertEqual(len(buttons), len(set(buttons)))

    def test_a_lock_is_one_thing(self):
        for graph in self.graphs:
            labels = {node["v"]: node["value"] for node in graph["nodes"]}
            keys = {label["pairId"]: label for label in labels.values() if label["type"] == "key"}
            self.assertEqual(len({key["name"] for key in keys.values()}), len(keys))
            locks = [edge for edge in graph["edges"] if "pairId" in edge["value"].get("prereq", {})]
            self.assertTrue(locks)
            for edge in locks:
                key = keys[edge["value"]["prereq"]["pairId"]]
                # The key's name, its finding and its use are of one entry of the theme's file.
                name = key["name"][4:]
                entry = next(e for e in LOCKS if e.startswith(f"{name} door:") and
                             key["text"].split("\n\n")[1] in e)
                door = labels[edge["v"]]
                for text in [door["text"], edge["value"]["link"], edge["value"]["prereq"]["after"]]:
                    self.assertIn(text, entry)
                self.assertIn(labels[edge["v"]]["title"][4:], edge["value"]["closedText"])

    def test_ggc_story_writes_the_same_words(self):
        files = {name: self.folder / f"{name}.json" for name in ["plain", "told"]}
        for seed, theme in [(42, "gothic_horror"), (1729, "high_fantasy")]:
            harness.succeed(self.plain, "-s", seed, "-o", files["plain"])
            harness.succeed(self.told, "-s", seed, "-o", files["told"])
            plain, told = (json.loads(harness.succeed(GGC, "story", f)) for f in files.values())
            self.assertEqual(texts_of(plain), texts_of(told))
            self.assertEqual(told["meta"]["theme"], theme)

    def test_a_generator_pays_only_for_what_it_asks(self):
        for name in [b"gargoyle", b"ggrt_narrate", b"ggrt_wake_teller"]:
            found = [name in program.read_bytes() for program in (self.told, self.plain)]
            self.assertEqual(found, [True, False], name)
        one = self.folder / "one.gg"
        one.write_text('use std.narrator; narrate("steampunk");')
        code = harness.translate(one, self.folder).read_text()
        self.assertEqual(("spanner" in code, "gargoyle" in code), (True, False))

    def test_short_memory_ends_a_run_cleanly(self):
        codes = set()
        for size in range(100, 1500, 35):
            done = harness.run(self.told, "-s", 1, "--max-memory", f"{size}K")
            self.assertEqual("memory" in done.stderr, done.returncode == 4, done.stderr)
            codes.add((done.returncode, "narrate" in done.stderr))
        self.assertLessEqual({(0, False), (4, True)}, codes)
        self.assertLessEqual(codes, {(0, False), (4, True), (4, False)})

    def test_an_unknown_theme_is_refused(self):
        done = harness.run(self.told, "--set", "theme=western")
        self.assertEqual(done.returncode, 2)
        self.assertIn("no theme `western`", done.stderr)


class StoryCase(harness.TestCase):
    def story(self, *options, graph=SMALL, **more):
        return harness.ggc("story", self.write("graph.json", graph), "-s", 1, *options, **more)

    def texts(self, *options, **more):
        done = self.story(*options, **more)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return texts_of(json.loads(done.stdout))


class Prose(StoryCase):
    def test_every_theme_fills_every_slot(self):
        first_mystery = SLOTS.index("mystery_scene")
        slots = SLOTS[:first_mystery] * 12
        nodes = [{"type": "start"}, {"type": "win"}]
        edges = []
        for i, slot in enumerate(slots):
            on_edge = slot.startswith("button_")
            nodes.append({"type": "room", "text": "x" if on_edge else f"[{slot}]"})
            edges += [(0, i + 2, {}), (i + 2, 1, {"link": f"[{slot}]"} if on_edge else {})]
        for theme in THEMES:
            for text in self.texts("--theme", theme, graph=graph_file(nodes, edges)):
                self.assertNotRegex(text, r"[][{}_]|^$", theme)

    def test_slots_are_listed_and_an_unknown_one_is_refused(self):
        listed = harness.succeed(GGC, "story", "--slots").splitlines()
        self.assertEqual([line.split()[0] for line in listed], SLOTS)
        self.assertTrue(all(len(line.split()) > 2 for line in listed))
        misspelt = self.write("a.gg", "use std.slots; start ({text: describe_rom});")
        done = harness.ggc("check", misspelt)
        self.assertEqual(done.returncode, 1)
        self.assertIn("did you mean `describe_room`", done.stderr)
        done = self.story(graph=SMALL.replace("[describe_win]", "[cyberpunk:describe_wim#win]"))
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("describe_wim", done.stderr)

    def test_placeholders_are_written_and_filled(self):
        self.assertEqual(self.texts("--narrator", "placeholder", "--theme", "cyberpunk")[0],
                         "[cyberpunk:theme_intro#start]")
        held = re.sub(r'"\[(\w+)\]"', r'"[cyberpunk:\1#x]"', SMALL)
        self.assertEqual(self.texts(graph=held), self.texts("--theme", "cyberpunk"))

    def test_a_writers_own_text_stays(self):
        for text in ["[lock]", "[not_a_slot]", "{place.text}", "[describe_win] or not", "["]:
            self.assertIn(text, self.texts(graph=SMALL.replace("[describe_win]", text)))

    def test_an_authors_places_are_not_made_into_others(self):
        nodes = [{"type": "start", "text": "Hello."}, {"type": "wine_cellar"}, "Attic", 7, [],
                 {"type": "room", "title": "Bob's Den", "text": "[describe_room]"},
                 {"type": "room", "text": "A bare room."}, {"type": "win", "text": "Done."}]
        edges = [edge for i in range(1, 7) for edge in [(0, i, {}), (i, 7, {})]]
        story = json.loads(self.story(graph=graph_file(nodes, edges)).stdout)
        self.assertEqual([link["linkText"]["first"] for link in story["links"][:6]],
                         ["Go to the Wine Cellar", "Go to Attic", "Go to 7", "Go to the next place",
                          "Go to Bob's Den", "Go to the Room"])

    def test_own_prose_comes_first_however_it_was_saved(self):
        prose = 'describe_win: "You have {lock.key.a}, {who}."\nwho: [friend]\n'
        prose += "locks: [{key: egg, door: nest, shut: S., found: F., use: U, after: A.}]\n"
        graph = SMALL.replace('"type": "win"', '"type": "win", "pairId": "p"')
        for saved in [prose, "\ufeff" + prose.replace("\n", "\r\n")]:
            texts = self.texts("--prose", self.write("mine.yaml", saved), graph=graph)
            self.assertIn("You have an egg, friend.", texts)

    def test_an_entry_for_an_authors_type_is_used_whether_or_not_the_node_is_plain(self):
        nodes = [{"type": "start"}, {"type": "vault"}, {"type": "dead_end", "title": "Den"},
                 {"type": "win"}]
        graph = graph_file(nodes, [(i, i + 1, {"type": "duct"}) for i in range(3)])
        prose = "text_vault: Gold.\nlink_duct: Crawl to {there}\ntext_dead_end: For a slot."
        texts = self.texts("--prose", self.write("mine.yaml", prose), graph=graph)
        self.assertIn("Gold.", texts)
        self.assertEqual([text.startswith("Crawl to") for text in texts[-3:]], [True] * 3)
        self.assertNotIn("For a slot.", texts)

    def test_options_that_come_too_late_for_a_narrated_level_are_refused(self):
        start = {"type": "start", "theme": "steampunk", "storyTitle": "Told", "text": "Steam."}
        told = graph_file([start, {"type": "win", "text": "Done."}], [(0, 1, {})])
        prose = self.write("mine.yaml", "story_title: Mine")
        for options in ["--theme", "cyberpunk"], ["--prose", prose], ["--narrator", "placeholder"]:
            done = self.story(*options, graph=told)
            self.assertEqual(done.returncode, 2)
            self.assertIn(f"{options[0]} can change nothing", done.stderr)
            self.texts(*options, graph=told.replace("Done.", "[describe_win]"))
        self.assertIn("Steam.", self.texts("--theme", "steampunk", graph=told))

    def test_a_misspelt_entry_is_named(self):
        graph = SMALL.replace('"type": "door"', '"type": "hatch"')
        slips = {"story_titel": "story_title", "describe_wim": "describe_win",
                 "title_hach": "title_hatch", "monstrs": "monsters"}
        sound = {"text_attic": "A type of other seeds.", "describe_roof": "A slot of theirs.",
                 "describe_room": "{describe_rook}", "describe_rook": "Used by another."}
        prose = self.write("mine.json", json.dumps({**dict.fromkeys(slips, "x"), **sound}))
        done = self.story("--prose", prose, graph=graph)
        self.assertEqual(done.returncode, 0)
        self.assertEqual(done.stderr.splitlines(), [
            f"{prose}: warning: nothing uses the entry `{typed}`; did you mean `{slips[typed]}`?"
            for typed in sorted(slips)])

    def test_a_rooms_words_are_not_those_of_its_gift_or_its_locked_way(self):
        nodes = [{"type": "start", "text": "A street."},
                 {"name": "Office", "text": "A desk.", "gives": ["red_card", 7, "gem"],
                  "items": {"gem": {"name": "a ruby"}}}, {"type": "win"}]
        edges = [(0, 1, {}), (1, 0, {}), (0, 2, {"prereq": {"pairId": "red_card"}})]
        story = json.loads(self.story(graph=graph_file(nodes, edges)).stdout)
        self.assertEqual([(item["name"], item["description"]) for item in story["items"]],
                         [("the red card", None), ("a key", None), ("a ruby", None)])
        self.assertEqual([link["closedText"] for link in story["links"]], [None] * 3)

    def test_a_misspelt_slot_is_not_shown_to_the_player(self):
        done = self.story(graph=SMALL.replace("[describe_win]", "[describe_wn]"))
        self.assertEqual(done.returncode, 1)
        self.assertIn("no such slot", done.stderr)

    def test_mistakes_name_their_cause(self):
        for options, code, cause in [
            (["--theme", "western"], 2, "pirate_adventure"),
            (["--narrator", "oracle"], 2, "placeholder"),
            (["--model", "m"], 2, "--model needs --narrator http"),
            (["--narrator", "http"], 2, "--url"),
            (["--narrator", "command", "--parallel", "0"], 2, "from 1 to 64"),
            (["--narrator", "command", "--command", "'a"], 2, "quote"),
            (["--prose", self.folder / "absent.yaml"], 1, "absent.yaml"),
            (["--prose", self.write("list.yaml", "[a]")], 1, "list.yaml"),
            (["--prose", self.write("bad.yaml", "a: b\n c: [")], 1, "bad.yaml:2"),
            (["--prose", self.write("typo.yaml", "describe_win: 'a {gaol}'")], 1,
             '"describe_win", a template has no text for "{gaol}"'),
            (["--prose", self.write("blank.yaml", "story_title:\n")], 1, '"story_title"'),
        ]:
            done = self.story(*options)
            self.assertEqual((done.returncode, done.stdout), (code, ""), options)
            self.assertIn(cause, done.stderr)


class ModelCase(StoryCase):
    def check_failure(self, done, cause):
        """It is reported, and the story is the grammar's."""
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn(cause, done.stderr)
        self.assertEqual(texts_of(json.loads(done.stdout)), self.texts())


class Command(ModelCase):
    def test_llm_is_the_default_and_is_run_only_when_asked_for(self):
        log = self.folder / "log"
        script = f"#!/bin/sh\necho >> {shlex.quote(str(log))}\nsed -n 's/^Draft: /New /p'\n"
        self.write("bin/llm", script).chmod(0o755)
        env = {"PATH": f"{self.folder}/bin:/usr/bin:/bin"}
        drafts = self.texts(env=env)
        self.assertFalse(log.exists())
        revised = self.texts("--narrator", "command", env=env)
        self.assertEqual(revised[0], "New " + drafts[0])
        self.assertTrue(all(text.startswith("New ") for text in revised))
        self.assertEqual(self.texts("--narrator", "command", env=env), revised)
        self.assertEqual(len(log.read_text()), 12)

    def test_failures(self):
        for command, cause in [("no-such-program", "cannot run `no-such-program`"),
                               ("false", "exited with status 1"), ("true", "empty"),
                               (r"printf '\377'", "not UTF-8"), ("yes", "more than 1 MiB")]:
            self.check_failure(self.story("--narrator", "command", "--command", command,
                                          "--retries", 0), cause)

    def test_a_time_out_ends_what_the_program_started(self):
        # Were `sleep` left running, it would hold standard error open past this test's own limit.
        self.check_failure(self.story("--narrator", "command", "--command", "sh -c 'sleep 600; :'",
                                      "--timeout", 0.05, "--retries", 0), "did not reply in time")

    def test_a_places_buttons_still_differ(self):
        done = self.story("--narrator", "command", "--command", "echo Onward")
        story = json.loads(done.stdout)
        buttons = [(link["from"], link["linkText"]["first"]) for link in story["links"]]
        self.assertEqual(len(set(buttons)), 5)
        self.assertIn("2 of the model's buttons", done.stderr)


def completion(content, finish="stop"):
    message = {"role": "assistant", "content": content}
    choice = {"index": 0, "finish_reason": finish, "message": message}
    return 200, {"id": "chatcmpl-1", "object": "chat.completion", "created": 1, "model": "mock",
                 "choices": [choice]}


def refusal(status, message):
    return status, {"error": {"message": message, "type": "error", "param": None, "code": None}}


def rewritten(prompt):
    return completion("<think>Hm.</think>\n Néw " + prompt.split("Draft: ")[1] + "\r\n")


class Endpoint(http.server.BaseHTTPRequestHandler):
    """Answers with `server.answer(prompt)`."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers, request))
        status, body = self.server.answer(request["messages"][-1]["content"])
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


class Server(http.server.ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request, address):
        if not isinstance(sys.exc_info()[1], ConnectionError):  # ggc timed out and hung up
            super().handle_error(request, address)


class Http(ModelCase):
    def setUp(self):
        super().setUp()
        self.server = Server(("127.0.0.1", 0), Endpoint)
        self.server.requests, self.server.answer = [], rewritten
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def ask(self, *options, url=None, key=KEY):
        self.server.requests.clear()
        return self.story("--narrator", "http", "--url", url or self.url, *options,
                          env={"GGC_API_KEY": key, "no_proxy": "127.0.0.1"})

    def test_requests_follow_the_protocol_and_replies_are_cached(self):
        done = self.ask("--model", "mock", key=KEY + "\r\n")
        self.assertEqual((done.stderr, len(self.server.requests)), ("", 12))
        self.assertEqual(texts_of(json.loads(done.stdout))[0], "Néw " + self.texts()[0])
        for path, headers, request in self.server.requests:
            self.assertEqual((path, headers["Authorization"], headers["Content-Type"]),
                             ("/v1/chat/completions", f"Bearer {KEY}", "application/json"))
            self.assertEqual((request["model"], [m["role"] for m in request["messages"]]),
                             ("mock", ["system", "user"]))
        for ending in ["/v1", "/v1/", "/v1/chat/completions"]:
            self.assertEqual(self.ask("--model", "mock", url=self.url + ending).stdout, done.stdout)
            self.assertEqual(self.server.requests, [])
        self.ask("--model", "other", key="")
        self.assertEqual([h["Authorization"] for _, h, _ in self.server.requests], [None] * 12)

    def test_equal_prompts_are_asked_once_so_a_cached_run_is_the_same(self):
        self.server.answer = lambda prompt: completion(f"Reply {len(self.server.requests)}")
        hall = {"title": "Hall", "text": "A hall."}
        onward = {"type": "setpiece", "link": "[button_continue]"}
        graph = graph_file([hall, hall, {"type": "win"}], [(0, 1, onward), (1, 2, onward)])
        first, second = (
            self.story("--narrator", "http", "--url", self.url, "--parallel", 1, graph=graph,
                       env={"no_proxy": "127.0.0.1"}) for _ in range(2))
        self.assertIn("Reply", first.stdout)
        self.assertEqual(first.stdout, second.stdout)

    def test_the_key_is_never_shown_or_stored(self):
        self.server.answer = lambda prompt: refusal(401, f"Incorrect API key provided: {KEY}")
        refused = self.ask("--parallel", 1)
        self.check_failure(refused, "401")
        self.assertEqual(len(self.server.requests), 1)
        self.server.answer = lambda prompt: completion(f"{KEY} {hash(prompt)}")
        echoed = self.ask()
        stored = [path.read_text() for path in (self.folder / "cache").rglob("*") if path.is_file()]
        self.assertEqual(len(stored), 12)
        self.assertNotIn(KEY, "".join([refused.stderr, echoed.stdout, echoed.stderr, *stored]))

    def test_requests_go_out_together(self):
        together = threading.Barrier(6, timeout=60)
        self.server.answer = lambda prompt: (together.wait(), rewritten(prompt))[1]
        self.assertEqual(self.ask("--parallel", 6, "--retries", 0).stderr, "")

    def test_retries_are_made_and_bounded(self):
        tries = collections.Counter()

        def busy_at_first(prompt):
            tries[prompt] += 1
            return refusal(429, "Slow down") if tries[prompt] == 1 else rewritten(prompt)
        self.server.answer = lambda prompt: refusal(503, "Loading model")
        self.check_failure(self.ask("--parallel", 12, "--retries", 1), "503: Loading model")
        self.assertEqual(len(self.server.requests), 24)
        self.ask("--parallel", 1, "--retries", 0)
        self.assertEqual(len(self.server.requests), 8)
        self.server.answer = busy_at_first
        self.assertEqual(self.ask("--parallel", 12).stderr, "")

    def test_one_failure_spoils_only_its_own_text(self):
        self.server.answer = lambda p: refusal(400, "No") if "theme_intro" in p else rewritten(p)
        done = self.ask()
        self.assertIn("1 of 12", done.stderr)
        texts = texts_of(json.loads(done.stdout))
        self.assertEqual([text for text in texts if not text.startswith("Néw")], self.texts()[:1])

    def test_failures(self):
        for answer, cause in [((200, "<html>"), "not a chat completion"),
                              (completion(None), "not a chat completion"),
                              (completion("Half a sen", "length"), "cut short"),
                              ((404, {"error": "model not found"}), "404: model not found"),
                              ((307, ""), "307")]:
            self.server.answer = lambda prompt: answer
            self.check_failure(self.ask("--retries", 0), cause)
            self.assertNotIn("/elsewhere", [path for path, _, _ in self.server.requests])
        self.server.answer = lambda prompt: (time.sleep(0.5), rewritten(prompt))[1]
        self.check_failure(self.ask("--retries", 0, "--timeout", ".05"), "Timeout")
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
            self.check_failure(self.ask("--retries", 0, url=url), "connect")

    def test_libcurl_is_not_linked(self):
        self.assertNotIn("libcurl", harness.succeed("ldd", GGC))


if __name__ == "__main__":
    unittest.main()
