import random
from types import SimpleNamespace

import pytest

from generators.mutation import _with_both_kinds
from harness.hooks import InvalidInput
from harness.inputs.choices.guest import NUMBER, SEED_SITE
from harness.inputs.choices.recording import Choice, Orders, Recording
from harness.inputs.choices.structure import ChoicesStructure
from harness.inputs.dice import Dice
from harness.inputs.mutation.mutate import mutate
from harness.inputs.mutation.resize import resize, resizings, size_of
from harness.inputs.mutation.values import changed_values
from harness.inputs.spec import parse_spec
from harness.inputs.text.document import integer, integers
from harness.inputs.text.structure import TextStructure, describe_text
from harness.inputs.view import Column
from harness.judging.evaluation.work import Work
from harness.judging.parts.generator_replay import replaying
from harness.problem.model import HookPart
from harness.rng import Rng
from harness.stress.cost.growth import Point, predicted_work
from harness.stress.cost.mutators import Candidate, Mutator
from harness.stress.exploring.archive import Archive, Scores

TOKENS = [b"0", b"1", b"2", b"2", b"3", b"3", b"4", b"-7", b"007", b"abc", b"1.5", b"\xff", b""]
VALUES = [31, 94, 12, 77, 50, 3, 68, 25, 86, 45]
EDGES = [(4, 9), (7, 2), (1, 5), (8, 3), (6, 6), (2, 9), (5, 8), (3, 1)]
SPEC = "n m k; a[n]; repeat m: u v; 1 <= n, m, k <= 500; 1 <= a <= 999; 1 <= u, v <= n"
WAYS = ["spec", "choices", "text"]


def scores(**by_location):
    return Scores(*work(**by_location)[:2])


def work(**by_location):
    counts = {ord(name): count for name, count in by_location.items()}
    return Work(sum(counts.values()), counts, capped=False, crashed=False)


def text_of(*rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def generator(rng):
    """What SPEC describes."""
    n, m, k = rng.randint(1, 500), rng.randint(1, 500), rng.randint(1, 500)
    values = [rng.randint(1, 999) for _ in range(n)]
    edges = [(rng.randint(1, n), rng.randint(1, n)) for _ in range(m)]
    return text_of([n, m, k], values, *edges)


def parsed(input):
    header, values, *edges = (tuple(map(int, line.split())) for line in input.splitlines())
    return SimpleNamespace(k=header[2], values=list(values), edges=edges)


def is_valid(spec, input):
    try:
        spec.validate(input)
    except InvalidInput:
        return False
    return True


def opened(way, values=VALUES, edges=EDGES, k=7):
    """A mutator that has only one way to see an input of SPEC, and such an input."""
    spec = parse_spec(SPEC, "spec")
    problem = SimpleNamespace(mutator=None, spec=None, is_validated=way != "choices")
    jury = SimpleNamespace(
        problem=problem,
        measure=lambda inputs: [None],
        admit=lambda input: input if is_valid(spec, input) else None,
    )
    with replaying(None, HookPart("generator", generator), 0) as replay:
        columns = [[len(values)], [len(edges)], [k], values, *zip(*edges, strict=True)]
        recording = replay(Orders(dict(zip(replay(Orders(None)).sites, columns, strict=True))))
    if way == "spec":
        problem.spec = spec
    return Mutator(jury, replay), Candidate(
        recording.output, recording if way == "choices" else None
    )


@pytest.fixture(scope="module", params=WAYS)
def mutants(request):
    """The valid ones among some mutants of one input."""
    mutator, parent = opened(request.param)
    spec, rng = parse_spec(SPEC, "spec"), Rng(1)
    made = [mutator.mutate(parent, rng).input for _ in range(2000)]
    valid = [input for input in made if is_valid(spec, input)]
    assert len(valid) > len(made) / 2 if request.param == "text" else valid == made
    return [parsed(input) for input in valid]


def is_tree(edges):
    """With its rows in the order of the catalogue's trees."""
    return all(parent < child == row for row, (parent, child) in enumerate(edges, 2))


def has_a_tree(it):
    """One that is neither a path nor a star, as edits of single columns could make those."""
    stretches = (it.edges[start : start + 4] for start in range(5))
    return any(is_tree(edges) and len(dict(edges)) in (2, 3) for edges in stretches)


STRUCTURAL_EDITS = {
    "move whole rows": lambda it: it.edges != EDGES and sorted(it.edges) == sorted(EDGES),
    "cut": lambda it: any(it.edges == EDGES[:at] + EDGES[at + 1 :] for at in range(7)),
    "grow one list": lambda it: len(it.edges) > 8 and it.values == VALUES,
    "grow all lists": lambda it: len(it.edges) > 8 and it.values[:12] == VALUES + VALUES[:2],
    "a single number": lambda it: it.k > 7 and it.values == VALUES and it.edges == EDGES,
}


@pytest.mark.parametrize("edit", STRUCTURAL_EDITS)
def test_each_kind_of_input_gets_the_edits_that_need_its_structure(edit, mutants):
    assert any(map(STRUCTURAL_EDITS[edit], mutants))


def test_two_columns_are_shaped_together_as_a_graph(mutants):
    assert any(map(has_a_tree, mutants))


@pytest.fixture(scope="module")
def edited_lists():
    column, dice = Column(None, VALUES, low=1, high=10**6), Dice(0)
    structure = SimpleNamespace(columns=[column], pairs=[])
    return [changed_values(structure, dice)[column] for _ in range(10_000)]


def steps(values):
    return [new - old for new, old in zip(values, VALUES, strict=True) if new != old]


VALUE_EDITS = {
    "replace": lambda it: len(steps(it)) == 1 and it[1:-1].count(10**6),
    "count up": lambda it: it == list(range(1, 11)),
    "reshape": lambda it: it == [1, 2, 3, 4, 5, 5, 4, 3, 2, 1],
    "sort": lambda it: it == sorted(VALUES),
    "sort downward": lambda it: it == sorted(VALUES, reverse=True),
    "reverse": lambda it: it == VALUES[::-1],
    "swap": lambda it: sorted(it) == sorted(VALUES) and len(steps(it)) == 2 and it[0] in VALUES[4:],
    "repeat": lambda it: it in (VALUES[:2] * 5, VALUES[:5] * 2),
    "shift": lambda it: len(steps(it)) == 10 and len(set(steps(it))) == 1,
}


@pytest.mark.parametrize("edit", VALUE_EDITS)
def test_one_step_can_give_a_list_each_kind_of_edit(edit, edited_lists):
    assert any(map(VALUE_EDITS[edit], edited_lists))


def test_small_steps_and_runs_of_a_known_value_are_common(edited_lists):
    assert sum(steps(it) in ([1], [-1], [2], [-2]) for it in edited_lists) > 300
    assert sum(len(set(it)) == 1 and it[0] in VALUES for it in edited_lists) > 40


@pytest.mark.parametrize("way", WAYS)
def test_a_mutant_depends_only_on_its_parent_and_the_rng(way):
    mutator, parent = opened(way)
    forward = [mutator.mutate(parent, Rng(seed)) for seed in range(40)]
    backward = [mutator.mutate(parent, Rng(seed)) for seed in reversed(range(40))]
    assert forward == backward[::-1]


@pytest.mark.parametrize("way", WAYS)
def test_a_falling_list_and_a_star_go_on_at_a_larger_size(way):
    mutator, parent = opened(way, [6, 5, 4, 3, 2, 1], [(1, 1), (2, 1), (3, 1), (4, 1)], k=2)
    size, shape = next(mutator.shapes(parent))
    larger = parsed(shape(300))
    assert size == 6
    assert larger.values == list(range(300, 0, -1))
    assert larger.edges == [(leaf, 1) for leaf in range(1, 301)]


@pytest.mark.parametrize("way", ["spec", "choices"])
def test_a_size_stops_at_its_bound_where_that_is_known(way):
    mutator, parent = opened(way, [6, 5, 4, 3, 2, 1])
    _, shape = next(mutator.shapes(parent))
    assert parsed(shape(10**6)).values == list(range(500, 0, -1))


def one_array(most):
    def generator(rng):
        n = rng.randint(4, most)
        return text_of([n], [rng.randint(1, 999) for _ in range(n)])

    with replaying(None, HookPart("generator", generator), 0) as replay:
        count, values = replay(Orders({}, spread=5)).sites
        return replay(Orders({count: [4], values: [4, 3, 2, 1]})), replay


def test_a_choice_at_its_lower_bound_is_still_known_to_count():
    recording, replay = one_array(most=40)
    structure = ChoicesStructure(recording, lambda script: replay(Orders(script)))
    assert replay(Orders(resize(structure, 6))).output == b"6\n6 5 4 3 2 1\n"


def test_a_choice_that_counts_mostly_stays_and_never_leaps_to_a_huge_bound():
    recording, replay = one_array(most=10**6)
    structure = ChoicesStructure(recording, lambda script: replay(Orders(script)))
    count, _ = recording.sites
    lengths = [mutate(structure, Dice(seed))[count][0] for seed in range(300)]
    assert lengths.count(4) > 180
    assert max(lengths) < 100


def test_the_seed_is_seldom_the_choice_that_changes():
    seed, other = Choice(SEED_SITE, NUMBER, 0, 999, 500, 0), Choice(1, NUMBER, 0, 999, 500, 0)
    structure = ChoicesStructure(Recording([seed, other], b"500\n"), None)
    scripts = [mutate(structure, Dice(seed)) for seed in range(300)]
    assert 0 < sum(script[SEED_SITE] != [500] for script in scripts) < 75


def test_letters_and_words_are_mutated_with_those_that_the_text_has():
    structure = TextStructure(b"abcabc\nadd 1\ndel 2\ndel 3\n")
    made = {mutate(structure, Dice(seed)) for seed in range(2000)}
    assert b"aaaaaa\nadd 1\ndel 2\ndel 3\n" in made
    assert b"abcabc\nadd 1\nadd 2\nadd 3\n" in made


def test_numbers_in_a_text_may_go_beyond_those_that_it_has():
    structure = TextStructure(b"1 1 1 1 1 1\n")
    assert [mutate(structure, Dice(seed)) for seed in range(3000)].count(b"1 2 3 4 5 6\n") > 5


@pytest.mark.parametrize(
    ("text", "size", "resized"),
    [
        ("3\n5 1 4\n", 7, "7\n5 1 4 5 1 4 5\n"),
        ("3\n3 2 1\n", 5, "5\n5 4 3 2 1\n"),
        ("3\n1 2 9\n", 5, "5\n1 1 2 5 9\n"),
        ("4 3 9 1 7\n", 8, "8 3 9 1 7 3 9 1 7\n"),
        ("4\n1 2\n2 3\n3 4\n", 6, "6\n1 2\n2 3\n3 4\n4 5\n5 6\n"),
        ("4\nabca\n", 6, "6\nabcaab\n"),
        ("6 3\n1 1 1 1 1 1\n1 6\n1 6\n1 6\n", 4, "4 2\n1 1 1 1\n1 6\n1 6\n"),
        ("3 4\n#..#\n....\n.##.\n", 6, "4 6\n#..##.\n......\n.##..#\n#..##.\n"),
        # Of n and m = n - 1, it is m that counts the edges.
        ("4 3\n1 2\n2 3\n3 4\n", 5, "6 5\n1 2\n2 3\n3 4\n4 5\n5 6\n"),
        # k fits the last lines, but counts nothing. It grows unless it is far larger.
        ("3 2 99\n7\n8\n9\n", 6, "6 4 99\n7\n8\n9\n10\n11\n12\n"),
        ("2\n3\n1 2 3\n4\n9 9 9 9\n", 8, "2\n6\n1 2 3 4 5 6\n8\n9 9 9 9 9 9 9 9\n"),
        ("2\na\nb\nc\nd\n", 3, "3\na\nb\nc\nd\na\nb\n"),
    ],
)
def test_resizing_keeps_the_pattern_and_mends_the_count(text, size, resized):
    assert resize(TextStructure(text.encode()), size).decode() == resized
    assert size_of(TextStructure(resized.encode())) == size


def test_each_way_of_resizing_gives_another_input():
    ways = resizings(TextStructure(b"3 2\n1 5 3\n"), bytes.decode)
    assert [way.at_size(5) for way in ways] == [
        "5 2\n1 5 3 1 5\n",
        "5 2\n2 6 10 8 6\n",
        "5 2\n1 3 5 4 3\n",
        "5 3\n1 5 3 1 5\n",
    ]


def test_a_grid_is_not_resized_beyond_the_limit_on_inputs():
    assert resize(TextStructure(b"3 3\n#..\n.#.\n..#\n"), 100_000) is None


def test_any_text_can_be_mutated_resized_and_described():
    rng = random.Random(0)
    for seed in range(1500):
        rows = [rng.choices(TOKENS, k=rng.randint(0, 4)) for _ in range(rng.randint(0, 8))]
        text = b"\n".join(map(b" ".join, rows))
        structure = TextStructure(text)
        assert bool(mutate(structure, Dice(seed)).split()) == bool(text.split())
        assert all(way.at_size(9) for way in resizings(structure, bytes.split))
        assert len(describe_text(text)) <= 9


@pytest.mark.parametrize("token", [*TOKENS[:-1], b"-0", b"-", b"1-2", b"+1", b"1_0", b"9" * 30])
def test_a_list_is_read_as_integers_only_if_each_token_is_one(token):
    number = integer(token)
    assert integers([b"5", token]) == (None if number is None else [5, number])


def test_a_large_text_is_described_in_a_few_lines():
    falling = range(900, 0, -1)
    queries = [(1, 900 - row % 3) for row in range(50)]
    text = text_of([900, 50], falling, *queries, ["ab" * 40], ["push", 1], ["pop"], ["pop", 2, 3])
    assert describe_text(text.encode()) == [
        "line 1: 900 50",
        "line 2: 900 tokens, falling, from 1 to 900",
        "lines 3 to 52, column 1: all 1",
        "lines 3 to 52, column 2: with 3 different values, from 898 to 900",
        "line 53: ababababababababababababababa… (80 letters)",
        "lines 54 to 56: of length 3 to 7, such as push 1",
    ]


def test_the_record_at_one_location_is_kept_though_its_total_is_low():
    archive = Archive()
    archive.add("odd", scores(a=1, b=9))
    for total in range(100, 110):
        archive.add("usual", scores(a=total, b=1))
    archive.add("dull", scores(a=5, b=5))
    assert set(archive.parents(200, Rng(1))) == {"usual", "odd"}


def test_a_quadratic_location_is_foreseen_while_a_linear_one_still_dwarfs_it():
    small, large = Point(100, work(a=50_000, b=100)), Point(400, work(a=200_000, b=1600))
    linear, quadratic = predicted_work(small, large, 400_000).values()
    assert (linear, quadratic) == (pytest.approx(2e8), pytest.approx(1.6e9))


def test_a_board_that_ladders_fill_still_gets_its_snake():
    board = _with_both_kinds(Rng(1), [(cell, cell + 1) for cell in range(2, 100, 2)])
    assert (len(board.ladders), len(board.snakes)) == (15, 1)
