from events.views import feed

routes = [("me/events", feed.EventListView)]
