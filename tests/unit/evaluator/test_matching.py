import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.krm.lists import parsed_config
from warmrun.evaluator import versions
from warmrun.evaluator.catalog import has_tag
from warmrun.evaluator.images import Image, parse_image
from warmrun.evaluator.interface import Request
from warmrun_api.errors import InvalidRequest

DEFAULT = "registry.test/default"
DIGEST = "sha256:" + "a" * 64
seeded = settings(deadline=None)


@pytest.mark.parametrize(
    ("text", "image"),
    [
        ("fn", Image(DEFAULT, "fn", "latest")),
        ("team/fn:v1", Image("docker.io/team", "fn", "v1")),
        ("index.docker.io/team/fn:v1", Image("docker.io/team", "fn", "v1")),
        ("localhost/fn:v1", Image("localhost", "fn", "v1")),
        (f"host:5000/a/b/fn@{DIGEST}", Image("host:5000/a/b", "fn", "", DIGEST)),
    ],
)
def test_a_name_is_completed(text, image):
    assert parse_image(text, DEFAULT + "/") == image


@pytest.mark.parametrize(
    "text", ["", "Fn", "a//b", "a/../b", "fn:", "fn:v1\n", "fn@sha256:1", "a b"]
)
def test_what_is_no_image_name_is_refused(text):
    with pytest.raises(InvalidRequest, match="must be an image name"):
        parse_image(text, DEFAULT)


segments = st.from_regex(r"[a-z0-9][a-z0-9._-]{0,4}", fullmatch=True)


@seeded
@given(
    st.sampled_from(["a.test", "a.test:5000", "localhost"]),
    st.lists(segments, min_size=1, max_size=3),
    st.from_regex(r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,4}", fullmatch=True),
    st.sampled_from(["", DIGEST]),
)
def test_a_full_name_comes_apart_and_together_again(registry, path, tag, digest):
    text = f"{registry}/{'/'.join(path)}:{tag}" + (digest and f"@{digest}")
    image = parse_image(text, DEFAULT)
    assert (image.registry, image.repository, image.tag) == (registry, "/".join(path), tag)
    assert str(image) == text
    assert image.is_under(registry)
    assert not image.is_under(registry[:-1])


@seeded
@given(st.text("aA1./:@-_ \n%?#", max_size=12))
def test_any_text_is_refused_or_is_safe_in_a_url(text):
    try:
        image = parse_image(text, DEFAULT)
    except InvalidRequest:
        return
    assert parse_image(str(image), "other.test") == image
    assert not set(str(image)) & set(" \n%?#@")
    assert not {"", ".", ".."} & set(image.repository.split("/"))


@pytest.mark.parametrize(
    ("constraint", "inside", "outside"),
    [
        ("v0.4", "v0.4 v0.4.0 0.4.9", "v0.40.0 v0.5.0 v0 latest v0.4.1-rc1"),
        ("v0.4.2", "v0.4.2", "v0.4 v0.4.20"),
        ("1.x", "v1.9.0", "v2.0.0"),
        ("~0.4.2", "v0.4.2 v0.4.9", "v0.4.1 v0.5.0"),
        ("^1.2", "v1.2.0 v1.9.0", "v1.1.9 v2.0.0"),
        ("^0.4.2", "v0.4.3", "v0.5.0"),
        (">= 1.2, <2 || 3", "v1.2.0 v3.1.0", "v1.1.0 v2.0.0"),
        ("1 - 2.1 !=1.5", "v1.0.0 v2.1.7", "v1.5.1 v2.2.0"),
        (">=0.4.0-0", "v0.4.0-rc1 v0.4.0 v1.0.0-a", "v0.3.9 v0.3.9-rc1 latest"),
        ("~1.2-0", "v1.2.0-rc1 v1.2.9", "v1.3.0-rc1"),
        (">1.0.0-rc.2, <1.0.0", "v1.0.0-rc.10 v1.0.0-rc.a", "v1.0.0-rc.2 v1.0.0-beta v1.0.0"),
        ("=>1.2 =<1.3.0+build", "v1.2.0 v1.3.0", "v1.3.1 v1.2.5-rc1"),
        ("latest", "latest", "v1.0.0"),
        ("*", "latest v1", ""),
    ],
)
def test_a_constraint_covers_its_versions(constraint, inside, outside):
    tags = f"{inside} {outside}".split()
    assert [tag for tag in tags if versions.covers(constraint, tag)] == inside.split()


def test_a_request_may_give_a_constraint_in_place_of_the_tag(catalog):
    image = catalog.image_of(Request("fn:v9", b"", tag=">=1.1 <2"))
    assert has_tag(image, ["v1.2.0"])
    assert not has_tag(image, ["v9", "v1.0.0"])
    assert versions.highest(image.tag, ["v1.9.0", "v1.10.0", "v2.0.0", "latest"]) == "v1.10.0"


@pytest.mark.parametrize(
    ("prefixes", "image", "matches"),
    [
        ([], "any.test/fn", True),
        ([""], "fn", True),
        ([""], "any.test/fn", False),
        (["a.test/team/"], "a.test/team/sub/fn", True),
        (["a.test/team"], "a.test/team2/fn", False),
        (["a.test"], "a.test.example/fn", False),
    ],
)
def test_prefixes_match_whole_segments(catalog, prefixes, image, matches):
    catalog.load([parsed_config("fn", prefixes=prefixes, podExecutor={})])
    assert bool(catalog.spec_for(catalog.image_of(Request(image, b"")))) is matches


def test_a_config_with_a_mistake_and_a_second_one_for_an_image_are_ignored(catalog):
    complaints = catalog.load(
        [
            parsed_config("fn", "bad", goExecutor={"tags": [">>1"]}),
            parsed_config("fn", "first", goExecutor={"tags": ["v1"]}),
            parsed_config("fn", "second", goExecutor={"tags": ["v2"]}),
            parsed_config("up", binaryExecutor={"tags": ["v1"], "path": "../sh"}),
            parsed_config("ttl", podExecutor={"timeToLive": "soon"}),
        ]
    )
    causes = ["'>>1' is neither", "", "first already configures fn", "'..'", "not a duration"]
    assert [bool(complaint) for complaint in complaints] == [bool(cause) for cause in causes]
    assert all(map(str.__contains__, complaints, causes))
    assert [spec.go_executor.tags for spec in catalog.specs.values()] == [["v1"]]
