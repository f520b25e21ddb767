# The frozen corpus. No seed may move to another partition once results have been seen.
id: archive-corpus-v1
digest: c34f8f6e97efc344e
partitions:
  development: 1..320
  regression: [
    # The highest flood, with the rope cut: the crossing costs most
    1009, 1014, 1016, 1017, 1026, 1031, 1032, 1033,
    # The lowest flood: the tide mark needs the survey
    1002, 1019, 1020, 1025, 1041, 1045, 1086, 1089,
    # The court holds every route
    1053, 1063, 1094, 1126, 1139, 1161, 1185, 1234,
    # The Cartographers hold every route
    1003, 1005, 1010, 1015, 1039, 1048, 1056, 1074,
    # The longest shortest solution
    1007, 1008, 1012, 1013, 1021, 1022, 1023, 1024,
    # The deepest chain of evidence
    1006, 1030, 1034, 1049, 1051, 1064, 1065, 1073,
    # The relic, the camp and the decree share the lift
    1028, 1058, 1078, 1107, 1135, 1140, 1141, 1148,
    # The relic and the camp are in the transept's cave
    1001, 1042, 1054, 1071, 1097, 1100, 1116, 1150,
    # The relic lies beside the letter that tells of it
    1035, 1060, 1077, 1080, 1105, 1111, 1121, 1124,
    # No damage outside the transept, the lift and the hall
    1062, 1075, 1076, 1081, 1088, 1113, 1122, 1129,
    # The most damage everywhere
    1145, 1164, 1171, 1187, 1245, 1247, 1267, 1268,
    # The ends of the range of seeds, and of narrower integers
    0, 2147483647, 2147483648, 4294967295, 4294967296, "9007199254740993", "9223372036854775808",
    "18446744073709551615",
    ]
  held_out: 900001..900096
