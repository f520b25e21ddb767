# The words of heist.gg: an entry for each field of each of its types.
story_title: The Nightingale Job

title_start: Threadneedle Street
text_start: Rain. The museum is dark, and the van will wait until three.
title_win: The Van
text_win: You are over the river before the first siren finds the right street.

text_lobby: Marble pillars, and a ticket desk with nobody behind it.
text_gallery:
  - "Your torch slides over {exhibit}."
  - "Behind a velvet rope is {exhibit}."
  - "You nearly knock over {exhibit}."
repeat_gallery: "You cross {here} again."
exhibit: [a cracked sarcophagus, a bust with no nose, a case of coins, a suit of armour,
          a stuffed bear]
title_office: ["The Curator's Office", "The Registrar's Office", "The Guards' Room"]
text_office: Somebody has left a lanyard on the back of a chair.
repeat_office: There is nothing more to take here.
text_vault: The Nightingale lies on black velvet. As you lift it, every bell in the building rings.
repeat_vault: The velvet still has its shape.

link_hall: "Go to {there}"
closed_hall: "The reader by the way to {there} wants the {pair.heading.lower}."
link_front_door: Slip out by the front door
closed_front_door: A steel shutter has come down over the front door.
link_vent: Crawl out through the vent
closed_vent: There is a vent here, but its fan is turning.
link_getaway: Get into the van
closed_getaway: You are not leaving without the Nightingale.
