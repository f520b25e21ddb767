"""Saves from the command line, and evidence and saves in a game."""

import json
import unittest

import harness
from commands_fixture import CommandTest, ProgramTest
from evidence_fixture import CRYPT, NAMED_INPUT, SAMPLES, graph_digest, save_of, sealed

FIRST_VERSION = SAMPLES / "version1.ggsave"


class Saves(ProgramTest):
    grammar = CRYPT

    def save(self, *arguments):
        path = self.folder / "level.ggsave"
        self.text("-o", path, *arguments)
        return path

    def test_the_bytes_are_as_specified(self):
        named = self.write("named.json", NAMED_INPUT)
        for arguments in [], ["-i", named], ["--set", "rooms=300", "-s", 2**64 - 1]:
            expected = save_of(self.graph("--evidence", *arguments))
            self.assertEqual(self.save(*arguments).read_bytes(), expected)
            piped = self.text("-f", "save", *arguments).encode("utf-8", "surrogateescape")
            self.assertEqual(piped, expected)

    def test_a_grammar_with_a_map_adds_its_parameters(self):
        grammar = self.write("mapped.gg", """param side = 3; param name = "é"; start a <-> b;
            map { layout(size: side); }""")
        path, arguments = self.folder / "mapped.ggsave", ["run", grammar, "-s1", "--set", "side=9"]
        harness.succeed(harness.GGC, *arguments, "-o", path)
        graph = json.loads(harness.succeed(harness.GGC, *arguments, "--evidence"))
        del graph["value"]["evidence"]["map"]
        params = '\2"name"\0"é"\0"side"\0009\0'.encode()
        self.assertEqual(path.read_bytes(), sealed(save_of(graph)[40:] + params, version=3))

    def test_as_an_input_it_is_its_graph_file(self):
        arguments = ["-i", self.write("named.json", NAMED_INPUT)]
        graph = self.graph("--evidence", *arguments)
        expected = self.graph("--evidence", "-i", "-", input=json.dumps(graph))
        with self.save(*arguments).open("rb") as save:
            piped = save.read().decode("utf-8", "surrogateescape")
        self.assertEqual(self.graph("--evidence", "-i", "-", input=piped), expected)
        self.assertEqual(expected["value"]["evidence"]["input"], graph_digest(graph))

    def test_a_damaged_save_is_refused_with_the_reason(self):
        good = self.save().read_bytes()
        text = good.decode("latin-1")
        for damaged, reason in [
            (b"", "the save is empty"),
            (good[:20], "cut short"),
            (good[:-1], f"cut short: it has {len(good) - 1} of its {len(good)} bytes"),
            (good + b"\n", "has grown"),
            (good[:-1] + bytes([good[-1] ^ 1]), "bytes have changed"),
            (good[:12] + b"\2" + good[13:], "bytes of its header have changed"),
            (sealed(b"anything", version=4), "version 4, but this program reads only versions 1"),
            (good.replace(b"\r\n", b"\n"), "line ends were converted"),
            (good.replace(b"\n", b"\r\n"), "line ends were converted"),
            (text.encode("utf-8"), "encoded as text"),
            (text.encode("utf-8-sig"), "encoded as text"),
            (text.encode("utf-16"), "encoded as text"),
            (bytes(len(good)), "this is not a save"),
            (NAMED_INPUT.encode(), "this is not a save"),
            (sealed(good[40:-1]), "malformed"),
        ]:
            path = self.folder / "damaged.ggsave"
            path.write_bytes(damaged)
            self.assert_fails(self.generate("-s", 1, "-i", path), 1, f"{path}: error: ", reason)

    def test_only_one_accepted_graph_is_saved(self):
        path = self.old_file("level.ggsave")
        self.assert_fails(self.generate("-n", 2, "-o", path), 2, "a save holds one graph")
        self.assert_fails(self.generate("-s", 1, "--set", "least=9", "-o", path), 3, "forked")
        self.assert_untouched(path)


class InAGame(CommandTest):
    def test_the_api(self):
        flags = ["-DGG_NO_MAIN", SAMPLES / "game.c"]
        game = harness.build(SAMPLES / "crypt.gg", self.folder, flags=flags)
        with FIRST_VERSION.open("rb") as save:
            loaded = harness.succeed(game, input=save.read().decode("utf-8", "surrogateescape"))
        self.assertEqual(loaded, FIRST_VERSION.with_suffix(".json").read_text(encoding="utf-8"))

    def test_a_game_that_does_not_ask_links_none_of_it(self):
        game = self.write(
            "game.c",
            '#include <ggrt.h>\nextern const ggrt_grammar crypt_grammar;\n'
            "int main(void) { return (int)ggrt_generate(ggrt_new(&crypt_grammar, 0), 3); }\n",
        )
        program = harness.build(SAMPLES / "crypt.gg", self.folder, flags=["-DGG_NO_MAIN", game])
        names = harness.succeed("nm", program)
        self.assertIn("ggrt_generate", names)
        self.assertNotRegex(names, r"ggrt_\w*(evidence|save|digest)")


if __name__ == "__main__":
    unittest.main()
