"""Risk maps, in the `.map` formats of Domination and Conquest, made into Harvest Wars."""
