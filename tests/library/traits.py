"""The listed monsters' traits and reactions that bear on no figure of a fight. Any other does."""

_WITHOUT_BEARING = {
    "how it breathes, lives or comes back": (
        "Amphibious", "Limited Amphibiousness", "Water Breathing", "Hold Breath", "Rejuvenation",
        "Hellish Rejuvenation", "Elemental Demise", "Bound", "Wakeful", "Beast of Burden", "Ephemeral",
        "Night Hag Items",
    ),
    "what it notices or says": (
        "Keen Smell", "Keen Hearing and Smell", "Keen Sight", "Keen Hearing", "Keen Hearing and Sight",
        "Keen Sight and Smell", "Keen Senses", "Devil's Sight", "Echolocation", "Blind Senses", "Web Sense",
        "Ethereal Sight", "Sense Magic", "Iron Scent", "Treasure Sense", "Divine Awareness", "Faultless Tracker",
        "Labyrinthine Recall", "Telepathic Bond", "Limited Telepathy", "Probing Telepathy", "Shark Telepathy",
        "Speak with Beasts and Plants", "Mimicry", "Inscrutable", "Shielded Mind", "Shriek",
    ),
    "how it looks, or hides before a fight": (
        "Shapechanger", "Immutable Form", "False Appearance", "Transparent", "Stone Camouflage", "Snow Camouflage",
        "Underwater Camouflage", "Illumination", "Ignited Illumination", "Variable Illumination",
    ),
    "walls, gaps, webs, ice and objects, which a flat map lacks": (
        "Spider Climb", "Web Walker", "Ice Walk", "Amorphous", "Air Form", "Water Form", "Earth Glide", "Tunneler",
        "Tree Stride", "Standing Leap", "Running Leap", "Siege Monster",
    ),
}  # fmt: skip
WITHOUT_BEARING = {name for names in _WITHOUT_BEARING.values() for name in names}
