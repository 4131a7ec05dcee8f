"""Learning by self-play: the policy learns the planner's comparisons, and the value learns by TD(lambda)."""
