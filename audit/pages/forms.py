from typing import Any

from django import forms
from django.contrib.admin.forms import AdminPasswordChangeForm
from django.contrib.auth.forms import AuthenticationForm

from accounts import rate_limits
from accounts.passwords import normalize_password
from audit.authentication import check_credentials
from common.problems import Problem


class SignInForm(AuthenticationForm):
    code = forms.CharField(
        label="One-time code",
        max_length=20,
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
    )

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            assert self.request
            try:
                self.user_cache = check_credentials(self.request, **self.cleaned_data)
            except Problem as problem:
                raise forms.ValidationError(problem.detail) from None
        return self.cleaned_data


class PasswordForm(AdminPasswordChangeForm):
    def __init__(self, *args: Any, data: Any = None, **kwargs: Any) -> None:
        normalized = data and {name: normalize_password(text) for name, text in data.items()}
        super().__init__(*args, data=normalized, **kwargs)

    def clean_old_password(self) -> str:
        try:
            rate_limits.PASSWORD_CHECKS.consume(self.user.pk)
        except Problem as problem:
            raise forms.ValidationError(problem.detail) from None
        return super().clean_old_password()
