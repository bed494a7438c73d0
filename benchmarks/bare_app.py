"""The least that a Textual app can be: what the table is measured against."""

from textual.app import App
from textual.widgets import Static


class Bare(App):
    def compose(self):
        yield Static("Nothing but Textual")


if __name__ == "__main__":
    Bare().run()
