"""The incremental engine gives the same bytes as --rescan, on grammars whose rules interfere.

To look into the failure of test_17, or to try other grammars, see compare_engines.py:

    GGC_BUILD=build tests/compare_engines.py 17 -o /tmp/17
"""

import unittest

import compare_engines
import harness


class Engines(harness.TestCase):
    def check(self, number):
        compare_engines.compare(number, self.folder)


for number in range(100, 108) if harness.SANITIZE else range(30):
    harness.add_test(Engines, str(number), Engines.check, number)

if __name__ == "__main__":
    unittest.main()
