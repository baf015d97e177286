from multiplayer.views import duels, home, matches, ratings

routes = [
    ("me/home", home.HomeView),
    ("matches", matches.MatchListView),
    ("matches/join", matches.JoinMatchView),
    ("matches/<match_id>", matches.MatchView),
    ("matches/<match_id>/start", matches.StartMatchView),
    ("matches/<match_id>/rematch", matches.MatchRematchView),
    ("matches/<match_id>/replay", matches.MatchReplayView),
    ("me/rating", ratings.RatingView),
    ("ratings", ratings.RatingBoardView),
    ("ratings/me", ratings.MyRatingStandingView),
    ("inbox", duels.InboxView),
    ("duels", duels.DuelListView),
    ("duels/<duel_id>", duels.DuelView),
    ("duels/<duel_id>/accept", duels.AcceptDuelView),
    ("duels/<duel_id>/decline", duels.DeclineDuelView),
    ("duels/<duel_id>/rematch", duels.RematchView),
    ("friends/<player_id>/record", duels.HeadToHeadView),
]
