"""A GM who taps at random: whatever the screens offer, and any action with any plausible values."""

import html
import random
import re
from urllib.parse import parse_qsl

from django import forms

from campaign.actions.fields import Formula, Span
from campaign.actions.registry import ACTIONS
from campaign.models import Party
from tests.table import form_data

MARKUP = "<u>x"
_BUTTON = re.compile(r'data-(?:tap|open)="(\w+)"(?: data-values="([^"]*)")?')


class Monkey:
    def __init__(self, table, client, seed):
        self.table, self.client, self.random = table, client, random.Random(seed)
        self.untried, self.offered = [], []

    def choose(self):
        """An action's name and the values that its button holds."""
        if self.random.random() < 0.1:
            self.table.party_number = self.random.choice(self.table.rows(Party)).number
        on_screen = _buttons(
            self.table.dashboard().split('<table class="party">')[0].split("Loud</button>")[-1]
        )
        if (offered := self.offered + on_screen) and self.random.random() < 0.5:
            return self.random.choice(offered)
        if self.table.party.archived:
            return "restore_party", {"party": [self.table.party_number]}
        self.untried = self.untried or self.random.sample(sorted(ACTIONS), len(ACTIONS))
        return self.untried.pop(), {}

    def play(self, name, values):
        """Open the action's dialog, fill it in and send it."""
        url = f"{self.table.url}do/{name}/"
        initial = {key: each[0] if len(each) == 1 else each for key, each in values.items()}
        form = ACTIONS[name].form(self.table.turn, initial=initial)
        targets = {
            field.name: self._value(field) for field in form.hidden_fields() if field.name not in values
        }
        targets = {key: value for key, value in targets.items() if value is not None}
        opened = self.client.get(url, values | targets)
        form = ACTIONS[name].form(self.table.turn, initial=initial | targets)
        data = form_data({field.name: self._value(field) for field in form} | values | targets)
        preview = self.client.get(url, data, headers={"HX-Request": "true", "HX-Target": "preview"})
        sent = self.client.post(url, dict(data.lists()), headers={"From-Dialog": "1"})
        assert (opened.status_code, preview.status_code) == (200, 200)
        assert sent.status_code in (200, 422)
        answer = sent.json()
        assert MARKUP not in opened.text + preview.text + (answer.get("dialog") or "")
        self.offered = _buttons(opened.text)
        if then := answer.get("open"):
            self.offered = _buttons(f'data-open="{then["action"]}" data-values="{then["values"]}"') * 5
        if self.table.party_number not in [party.number for party in self.table.rows(Party)]:
            self.table.party_number = 1
        return sent.status_code == 200

    def _value(self, bound):
        field, usual = bound.field, bound.value()
        needed = field.required and usual in (None, "", [], ())
        if not needed and self.random.random() > 3 / (8 + len(bound.form.fields)):
            return list(usual) if isinstance(usual, tuple) else usual
        if isinstance(field, forms.ChoiceField):
            keys = [key for key, _ in field.choices] or [None]
            several = isinstance(field, forms.MultipleChoiceField)
            return (
                self.random.sample(keys, self.random.randint(1, len(keys)))
                if several
                else self.random.choice(keys)
            )
        if isinstance(field, forms.IntegerField):
            low, high = field.min_value or 0, field.max_value or 20
            return self.random.choice([low, high, *(max(low, min(high, n)) for n in (1, 2, 3, 10, 20, 35))])
        if isinstance(field, forms.BooleanField):
            return not usual
        if isinstance(field, Span):
            return self.random.choice(["1", "7", "45", "5h", "2 days"])
        if isinstance(field, Formula):
            return self.random.choice(["d6", "2d4+1", "d0", "1"])
        return f"{MARKUP}{self.random.randrange(100)}"


def _buttons(page):
    found = []
    for name, query in _BUTTON.findall(page):
        values = {}
        for key, value in parse_qsl(html.unescape(query)):
            values.setdefault(key, []).append(value)
        if name in ACTIONS:
            found.append((name, values))
    return found
