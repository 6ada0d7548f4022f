# After changing a mission, run benchmarks/campaign.py: each should be a little harder than the one before.
name: The Pecking Order
author: Poultry
description: The king is eaten, the feed is short, and seven generals want Bangar. You have a coop.
ending: |
  The next morning the Marshal did not crow, and the sun came up anyway.
  This has been put down to you.
  You have the land, the water and the feed. Pip is writing a book about
  it. Spur has charged into the sea, and reports that it is giving way.
  Millet has sent in a bill for the flags, and Wattle has made a note.
  It is good to be king. Everyone says how well you look. How plump.

map: |
  .......ppp........ppp.....
  .....wpppppp..hhpppppp....
  ....wwpppppppphhppppppp...
  ...wwwhhhpppprwwhhhhhph...
  ....wwhhhhhhhrwwwhhhhh....
  .....wwhgghhgwrwwwggrg.ss.
  ......wwgwggggrgwwggrggsss
  .gg....wgwwgggrgwwgrgggss.
  gwgg...ggfwggggrggwrggwg..
  .ggg..gggfffgfgrggg.gggg..
  .gss..ggfffvfffgrgg...gg..
  .....gffgffgfffgrgg...gw..
  ....ggffgfggffgrghhg.gffg.
  ...gfgggggggvgrghhkhgffff.
  ..gggfvfgmmmggrghhhgfffvf.
  ..gggffgmmmmmrgggggggffff.
  ...gggggmmmmmrggg...gffg..
  ....gggggmmmmrggg.k..gg...
  ....sgggvgmmm.mww...gws...
  .....sgs...m...wwggggs....

missions:
  - scenario: first-blood.yaml
    at: [3, 15]
    seats: [human, pip]
    easier: [human, random]
    par: {rounds: 7}
    feat: {losses: 2}
    advice: true
    tips:
      start: >-
        Pip's sentries stand alone, so hit each with two or three birds. Gather four for the Feed Bin, with infantry
        to take the blows.
    victory: Pip has asked whether he may have his sentries back, and whether you would sign the book.

  - scenario: egg-and-spoon.yaml
    at: [6, 18]
    after: []
    seats: [human, pip]
    easier: [human, random]
    par: {rounds: 7}
    feat: {chickens: 6}
    advice: true
    tips:
      start: >-
        With no fox or one, take your re-roll. With two, bank what you have.
    victory: The trough is yours. It leaks, but so does Pip, a little.

  - scenario: stake-a-claim.yaml
    at: [2, 9]
    after: [first-blood]
    seats: [human, broody]
    easier: [human, pip]
    par: {margin: 8}
    feat: {losses: 1}
    tips:
      start: >-
        Broody keeps her hens in heaps, and attacks only the weak. Claim more land than she does, and guard the best.
    victory: Mother Broody says that it was a damp sort of island anyway, and that she is not angry, only disappointed.

  - scenario: the-levy.yaml
    at: [7, 12]
    seats: [human, spur]
    par: {survivors: 8}
    feat: {levied: 9}
    tips:
      start: >-
        Recruits need room. Attack a lone collector with only two birds, and his village can fill the rest of its
        places.
    victory: The villages always knew that you would win. They have had the other banner burnt.

  - scenario: long-way-home.yaml
    at: [8, 4]
    seats: [spur, human]
    par: {survivors: 7}
    feat: {retreats: 5}
    tips:
      start: >-
        Alone, your birds are Spur's breakfast. Each retreat is a free move, if there is room for them all, so let him
        chase them into the Pass and the Roost.
    victory: Spur reports that he has driven you all the way to where you wanted to be.

  - scenario: short-of-flags.yaml
    at: [12, 7]
    seats: [millet, human]
    easier: [pip, human]
    par: {margin: 3}
    feat: {survivors: 8}
    tips:
      start: >-
        Only four territories can score, and his are the large ones. Bring your birds along, gather four with cavalry,
        and storm one of his.
    victory: Millet concedes the valley, and points out that one of the flags has been returned muddy.

  - scenario: fen-post.yaml
    at: [10, 16]
    after: [egg-and-spoon, the-levy]
    seats: [human, pecksniff]
    par: {rounds: 8}
    feat: {shortcuts: 2}
    tips:
      start: >-
        Count the squares before you throw again: a small score that lands on a duckboard beats a large one in the
        bog.
    victory: The clerk finds that you are alive. The Major is delighted, and has lodged an appeal.

  - scenario: the-ford.yaml
    at: [15, 9]
    after: [short-of-flags]
    seats: [human, wattle]
    par: {rounds: 7}
    feat: {losses: 4}
    tips:
      start: >-
        The bridge takes one attacker, against a fort. March south, and cross the ford four at a time.
    victory: The Baroness congratulates you, and asks how your name is spelt.

  - scenario: broodys-keep.yaml
    at: [16, 13]
    seats: [human, broody]
    par: {rounds: 8}
    feat: {victories: 4}
    tips:
      start: >-
        Broody musters only in the Hatchery and the Nursery. Take both first, and then wear the Keep down.
    victory: Mother Broody has got up. The grain is very warm.

  - scenario: the-water-tower.yaml
    at: [15, 17]
    seats: [spur, human]
    par: {survivors: 9}
    feat: {defences: 6}
    tips:
      start: >-
        Three birds in a gate beat three outside it. See where Spur is gathering, and be there first.
    victory: Spur has gone to find a drink. He calls it an advance on the nearest inn.

  - scenario: last-sheaf.yaml
    at: [21, 15]
    seats: [human, millet]
    par: {margin: 100}
    feat: {harvest: 63}
    tips:
      start: >-
        Win the early battles while harvests are small. Then spread out, a bird to a field, for the days that count
        treble.
    victory: The barns are full. Millet has been over the chart twice, and finds that you have starved.

  - scenario: three-shores.yaml
    at: [22, 10]
    seats: [human, wattle, pecksniff]
    par: {margin: 60}
    feat: {harvest: 66}
    tips:
      start: >-
        Keep a bird in all four fields of your shore, and a stack where the route from Swan Isle lands. Strike only to
        spoil the leader's shore.
    victory: Each of them has written to say that it was the other's idea.

  - scenario: long-odds.yaml
    at: [23, 6]
    seats: [human, pecksniff]
    par: {ceded: 6}
    feat: {victories: 7}
    tips:
      start: >-
        The Ridge alone will not pay enough. Two cavalry beat three infantry more often than not, so raid the sands
        from the first turn, and spoil his harvest.
    victory: The Major has always admired you, and was only bringing the army round to say so.

  - scenario: all-bangar.yaml
    at: [19, 3]
    seats: [human, chanticleer]
    easier: [human, millet]
    par: {margin: 60}
    feat: {victories: 8}
    tips:
      start: >-
        Claim rich land that joins up, so that one reinforcement guards it all. Save your cavalry for the last season.
    victory: The Marshal says that he foresaw this, and asks for a moment alone.
