# The words of std.mystery, std.cast and std.hallmarks. They suit any theme.
#
# std.mystery walks roles, names, secrets and acts by a stride that it draws, so each of these
# lists has a prime length, and roles and names differ in length so that their pairs are many.

# Within a station, rank 1 is the most senior.
roles:
  - {role: widow, station: family, rank: 1}
  - {role: uncle, station: family, rank: 1}
  - {role: heir, station: family, rank: 2}
  - {role: stepdaughter, station: family, rank: 2}
  - {role: nephew, station: family, rank: 3}
  - {role: cousin, station: family, rank: 3}
  - {role: ward, station: family, rank: 4}
  - {role: physician, station: professional, rank: 1}
  - {role: advocate, station: professional, rank: 1}
  - {role: treasurer, station: professional, rank: 1}
  - {role: chaplain, station: professional, rank: 2}
  - {role: archivist, station: professional, rank: 2}
  - {role: mapmaker, station: professional, rank: 2}
  - {role: astronomer, station: professional, rank: 2}
  - {role: interpreter, station: professional, rank: 3}
  - {role: tutor, station: professional, rank: 3}
  - {role: musician, station: professional, rank: 3}
  - {role: apprentice, station: professional, rank: 4}
  - {role: steward, station: service, rank: 1}
  - {role: quartermaster, station: service, rank: 1}
  - {role: secretary, station: service, rank: 2}
  - {role: cook, station: service, rank: 2}
  - {role: bodyguard, station: service, rank: 2}
  - {role: nurse, station: service, rank: 2}
  - {role: locksmith, station: service, rank: 3}
  - {role: gardener, station: service, rank: 3}
  - {role: tailor, station: service, rank: 3}
  - {role: barber, station: service, rank: 3}
  - {role: courier, station: service, rank: 4}
  - {role: porter, station: service, rank: 4}
  - {role: lookout, station: service, rank: 4}

names:
  [Abara, Brandt, Corvin, Dunmore, Eskell, Farrow, Galt, Hollis, Imber, Jessop, Kestrel, Lazar,
   Marchetti, Nakai, Orlov, Pryce, Quist, Rook, Sabine, Tamura, Ulric, Voss, Winslow, Yarrow, Zeller,
   Amory, Okafor, Castell, Drury, Ferreira, Greaves, Haddad, Lindqvist, Mercer, Noakes, Sorrel, Thorne]

# A secret is also an alibi: it shows where its owner was at the hour of the murder. That is
# never far away, since a story may be set on a ship.
#   fact:  "X is hiding ..."     proof: what gives it away     alibi: "At that hour X was ..."
secrets:
  - fact: a ruinous debt at cards
    proof: a bundle of signed IOUs
    alibi: losing at cards in front of six witnesses
  - fact: a secret marriage
    proof: a wedding ring sewn into a glove
    alibi: at supper with a spouse and both in-laws
  - fact: a trade in stolen medicine
    proof: a list of doses and prices
    alibi: haggling with two buyers behind a locked door
  - fact: a child raised under another name
    proof: a child's drawing
    alibi: sitting up with that child and its foster parents
  - fact: a forged letter of recommendation
    proof: a page of practised signatures
    alibi: paying off the forger, who gave a timed receipt
  - fact: a habit of drinking the stores dry
    proof: a row of watered bottles
    alibi: dead drunk, and being carried to bed by two guards
  - fact: a brother in hiding from the law
    proof: a parcel of food with no name on it
    alibi: bribing a sentry to overlook that brother
  - fact: a spy's wage from a rival
    proof: a purse of foreign money
    alibi: making a report to the rival's agent
  - fact: a past as a deserter
    proof: a uniform badge with the number filed off
    alibi: being questioned by an old sergeant
  - fact: a love affair with an enemy of the family
    proof: a packet of love letters
    alibi: in that lover's arms, as a sleepless neighbour can swear
  - fact: years of skimming the accounts
    proof: a second set of books
    alibi: dividing the takings with two clerks
  - fact: a pawned family heirloom
    proof: a pawnbroker's ticket
    alibi: begging the lender for more time
  - fact: a taste for illegal prizefights
    proof: a bloodied betting slip
    alibi: holding the stakes at a bout among the lower ranks
  - fact: a place in a forbidden sect
    proof: a hood and a book of passwords
    alibi: leading the chant before the whole congregation
  - fact: a plan to run away
    proof: a packed bag and a one-way fare
    alibi: sitting for the portrait on a set of false papers
  - fact: the authorship of a scandalous pamphlet
    proof: a corrected proof sheet
    alibi: quarrelling with the copyist over commas
  - fact: an illness that would mean dismissal
    proof: a phial with the label scraped off
    alibi: lying senseless under the eye of a bribed orderly
  - fact: a duel fought against the law
    proof: a written challenge
    alibi: facing an opponent, with both seconds looking on
  - fact: a stolen name
    proof: a dead stranger's papers
    alibi: pleading with someone who had known the stranger
  - fact: a share in a smuggling ring
    proof: a tally of crates that never arrived
    alibi: shifting contraband with the rest of the gang
  - fact: a term served in prison
    proof: a discharge order
    alibi: buying the silence of an old cellmate
  - fact: a second career as a fortune-teller
    proof: a wig and a marked pack of cards
    alibi: reading palms for a roomful of servants
  - fact: a bribe paid to a judge
    proof: a note of thanks under a court seal
    alibi: being blackmailed about it, at length, by the judge's clerk
  - fact: a fire started by carelessness
    proof: a scorched coat
    alibi: bringing money to the family that lost everything
  - fact: an offer to change masters
    proof: a contract lacking one signature
    alibi: talking terms with the new employer's envoy
  - fact: a sideline in fake relics
    proof: a mould and a pot of false patina
    alibi: selling a saint's third thumb to a guard
  - fact: a part in a failed rebellion
    proof: a faded armband
    alibi: toasting the fallen with the other survivors
  - fact: a pet that is strictly forbidden
    proof: a chewed collar
    alibi: chasing the creature through the laundry, to general applause
  - fact: a craving for dream-smoke
    proof: a blackened pipe
    alibi: stretched out in a stupor among four fellow smokers
  - fact: a parent left in the poorhouse
    proof: a stack of unanswered pleas
    alibi: dictating a letter home at last
  - fact: a second life on the comic stage
    proof: a playbill and a false nose
    alibi: trying out new jokes on the night watch

# What a note orders: "You will ..."
acts:
  - forget who passed you on the stairs
  - swear that the side door was bolted
  - burn the blotter from the desk
  - say that you heard nothing after midnight
  - wash the second cup and put it back
  - lose the list of that day's callers
  - put the clock back by half an hour
  - tell them that the dead man was in good spirits
  - leave the store room unlocked
  - scrub the floor outside his door
  - say that a stranger was seen outside
  - get rid of the wet coat
  - keep everyone away from the back stairs
  - deny that there was a quarrel
  - put the spare lamp back on its hook
  - tear the last page from the diary
  - say that the lamp was already out
  - hide the new will
  - claim that you broke the latch yourself
  - pour away what is left in the flask
  - insist that the alarm never sounded
  - move the chair back to the wall
  - forget who borrowed your key
  - say that he often walked in his sleep
  - sweep up the broken glass
  - hold back the morning's messages
  - swear that nobody left the table
  - turn the stained rug over
  - send the night guard on an errand
  - put the gloves where nobody will look
  - call it an accident to anyone who asks

# What anyone can see of a suspect: "X has ..."
marks:
  [inky fingers, a limp, a bandaged hand, a dry cough, a heavy ring, a scarred chin, muddy boots,
   a torn cuff, a stammer, bitten nails, a streak of white hair, a gold tooth, a burnt wrist,
   a grey scarf, a squint, a broken nose]

# How one person came by another's secret, and the weight of each where it fits.
relations:
  {subordinate: 3, proximity: 2, complicity: 2, rumour: 2, predecessor: 1, kinship: 1, correspondence: 1}

# The four hallmarks of a lock or a person.
transgressions: [wrath, greed, envy, sloth, vanity, gluttony, perjury, treachery, theft, neglect, spite]
materials: [bronze, oak, slate, pewter, ivory, jade, steel, amber, granite, tin, ebony]
registers: [shame, prison, poverty, exile]
bearings: [haughty, sleepy, merry, mournful, sly, furious, serene, startled]

# What tells one key from another.
emblems: [owl, star, fish, crown, leaf, bell, moon]
