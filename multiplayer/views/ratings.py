from accounts.authentication import PlayerView
from common.pagination import PageQuery
from common.pools import Pool
from common.responses import RenderedResponse, build_etag_response
from common.views import ApiView, operation
from leaderboard.pages import get_board_page
from leaderboard.reader import BoardReader
from leaderboard.schemas import BoardPage, MyStanding, serialize_my_standing
from leaderboard.views.boards import ReachQuery
from multiplayer.match_schemas import Rating, serialize_rating
from multiplayer.matches import settle_player_matches
from multiplayer.ratings import RATING_BOARD


class RatingView(PlayerView):
    @operation("getMyRating", pool=Pool.FAST)
    def get(self) -> Rating:
        """My rating"""
        settle_player_matches(self.player.id)
        return serialize_rating(self.player.id)


class RatingBoardView(ApiView):
    @operation("getRatingBoard", 200, 304, pool=Pool.BOARDS)
    def get(self, query: PageQuery) -> RenderedResponse[BoardPage]:
        """A page of the players who have finished a rated match

        `score` is the rating.
        """
        return get_board_page(self.request, RATING_BOARD.id, query)


class MyRatingStandingView(PlayerView):
    @operation("getMyRatingStanding", 200, 304, pool=Pool.BOARDS)
    def get(self, query: ReachQuery) -> RenderedResponse[MyStanding]:
        """My rank by rating, and the rows around mine"""
        rank_window = BoardReader(RATING_BOARD.id).read_rank_window(self.player.id, query.reach)
        return build_etag_response(serialize_my_standing(RATING_BOARD.id, rank_window))
