"""The words for who may play a seat. They are here because scenario files name them too."""

HUMAN = "human"
LEVELS = {
    "random": "Plays any legal move.",
    "easy": "Makes a beginner's mistakes.",
    "normal": "Knows the odds and plays sensibly.",
    "hard": "Looks ahead, and plays to win.",
    "expert": "The best that we could make.",
}
