"""A form that saves a whole list must not silently undo what a co-GM, or another tab, saved meanwhile."""

from hashlib import sha256

from django import forms

CHANGED = (
    "This was changed elsewhere since you opened it. Open the page afresh to see how, "
    "or save again to replace that with what is here."
)


def guard_freshness(form: forms.BaseForm, saved: object) -> None:
    """Add the hidden field `seen`, which fails once if `saved` is not what the page was drawn from."""
    mark = sha256(repr(saved).encode()).hexdigest()

    def check(seen: str) -> None:
        if seen != mark:
            form.data = dict(form.data.items()) | {"seen": mark}
            form.add_error(None, CHANGED)

    form.fields["seen"] = forms.CharField(
        widget=forms.HiddenInput, initial=mark, required=False, validators=[check]
    )
