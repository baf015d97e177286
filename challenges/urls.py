from challenges.views import deals, server_time

routes = [
    ("daily", deals.TodayView),
    ("daily/commitments", deals.CommitmentListView),
    ("daily/<date>", deals.DailyView),
    ("daily/<date>/proof", deals.DailyProofView),
    ("me/next-deal", deals.NextDealView),
    ("time", server_time.ServerTimeView),
]
