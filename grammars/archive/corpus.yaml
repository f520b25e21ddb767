# The frozen corpus. No seed may move to another partition once results have been seen.
id: archive-corpus-v1
digest: c8127128500bd775c
partitions:
  development: 1..320
  regression: [
    # The highest flood, with the rope cut: the crossing costs most
    1014, 1019, 1021, 1022, 1023, 1028, 1035, 1037,
    # The lowest flood: the tide mark needs the survey
    1001, 1003, 1011, 1013, 1017, 1018, 1020, 1024,
    # The court holds every route
    1026, 1064, 1069, 1085, 1100, 1123, 1127, 1186,
    # The Cartographers hold every route
    1005, 1030, 1049, 1054, 1058, 1068, 1081, 1095,
    # The longest shortest solution
    1004, 1006, 1009, 1016, 1025, 1029, 1031, 1032,
    # The deepest chain of evidence
    1042, 1045, 1052, 1061, 1065, 1073, 1079, 1086,
    # The relic, the camp and the decree share the lift
    1044, 1055, 1098, 1131, 1137, 1151, 1165, 1166,
    # The relic and the camp are in the transept's cave
    1048, 1057, 1091, 1102, 1106, 1124, 1147, 1154,
    # The relic lies beside the letter that tells of it
    1008, 1012, 1036, 1039, 1043, 1059, 1084, 1090,
    # No damage outside the transept, the lift and the hall
    1038, 1075, 1076, 1087, 1129, 1145, 1146, 1169,
    # The most damage everywhere
    1094, 1119, 1126, 1135, 1138, 1142, 1185, 1202,
    # The ends of the range of seeds, and of narrower integers
    0, 2147483647, 2147483648, 4294967295, 4294967296, "9007199254740993", "9223372036854775808",
    "18446744073709551615",
    ]
  held_out: 900001..900096
