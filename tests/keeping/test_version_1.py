"""Files that users already hold must go on importing.

If this fails, a section or column has changed. That takes a new `layout.VERSION`, and a step in
`reader.read` that brings older files up to it. The file is the sample campaign, as exported.
"""

import json
from pathlib import Path

from campaign.keeping.export import export_campaign
from campaign.keeping.importing import import_campaign

FILE = Path(__file__).with_name("version-1.json")


def test_a_version_1_file_imports_with_nothing_lost(gm):
    campaign = import_campaign(FILE.read_bytes(), gm)

    assert json.loads(export_campaign(campaign.pk)) == json.loads(FILE.read_bytes())
