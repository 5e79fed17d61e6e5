import re

import pytest

from campaign.hosting import assets


@pytest.mark.parametrize("bundle", assets.BUNDLES)
def test_a_bundle_is_its_files_in_order(bundle):
    parts = [assets.find(name) for name in assets.BUNDLES[bundle].split()]

    assert assets.find(bundle).content == b"\n".join(part.content for part in parts)
    assert {part.content_type for part in parts} == {assets.find(bundle).content_type}


def test_the_dashboard_needs_no_more_files_than_one_round_trip_can_fetch(sample, gm_client):
    files = re.findall(r'"(/static/[^"]+)', gm_client.get(sample.url).text)

    assert 0 < len(files) <= 6
    assert {gm_client.get(path).status_code for path in files} == {200}
