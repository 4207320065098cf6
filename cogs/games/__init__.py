"""What all games share on screen: challenges, leaving, reviews, and the parts of a board."""
