from accounts.views import auth, friends, me

routes = [
    ("auth/guest", auth.GuestView),
    ("auth/register", auth.RegisterView),
    ("auth/login", auth.LoginView),
    ("auth/logout", auth.LogoutView),
    ("auth/verify-email", auth.VerifyEmailView),
    ("auth/forgot-password", auth.ForgotPasswordView),
    ("auth/reset-password", auth.ResetPasswordView),
    ("me", me.ProfileView),
    ("me/password", me.PasswordView),
    ("me/email", me.EmailView),
    ("me/tokens", me.TokenListView),
    ("me/tokens/<token_id>", me.TokenView),
    ("friends", friends.FriendListView),
    ("friends/<player_id>", friends.FriendView),
    ("friend-requests", friends.FriendRequestView),
    ("friend-requests/<player_id>/accept", friends.AcceptFriendView),
    ("friend-requests/<player_id>/decline", friends.DeclineFriendView),
    ("blocks/<player_id>", friends.BlockView),
]
