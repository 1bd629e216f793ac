"""Rules, words and puzzles."""

import itertools
import pickle
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import plain
from breadth import InputWarning, Puzzle, Rules, Space, Words

RULES = [("ab", "ba"), ("ba", "é"), ("éb", "bé")]
WORDS = ["aab", "bbc", *["".join(letters) for letters in itertools.product("abc", repeat=3)][::2]]
MOVES = {"L": [1, 2, 3, 0], "X": [1, 0, 2, 3]}


def rewritten(state: str) -> set[str]:
    places = itertools.product(RULES, range(len(state)))
    return {state[:i] + b + state[i + len(a) :] for (a, b), i in places if state.startswith(a, i)}


def one_letter_off(state: str) -> set[str]:
    return {word for word in WORDS if sum(map(str.__ne__, word, state)) == 1}


def moved(state: str) -> set[str]:
    return {",".join(state.split(",")[place] for place in move) for move in MOVES.values()}


@pytest.mark.parametrize(
    ("make", "start", "successors"),
    [
        (lambda: Rules(RULES), "aaabbb", rewritten),
        (lambda: Words(WORDS), "aaa", one_letter_off),
        (lambda: Puzzle(MOVES, metric="given"), "1,2,3,4", moved),
    ],
    ids=["rules", "words", "puzzle"],
)
def test_searches_agree_with_a_plain_one(
    make: Callable[[], Space], start: str, successors: Callable[[str], set[str]]
) -> None:
    space: Space = pickle.loads(pickle.dumps(make()))
    steps = plain.search([start], successors)
    goal = max(steps, key=steps.__getitem__)

    assert space.distances(start, verify=True) == steps
    assert np.array_equal(space.levels(start), np.bincount(list(steps.values())))
    assert sorted(space.edges(start)) == sorted((a, b) for a in steps for b in successors(a))
    assert space.steps_many([start] * len(steps), steps).tolist() == list(steps.values())
    assert space.steps(start, goal) == steps[goal]
    assert space.steps(start, goal, max_steps=steps[goal] - 1) is None
    assert space.steps(start, [goal, start]) == 0

    paths = [[start]]
    for level in range(1, steps[goal] + 1):
        paths = [[*path, b] for path in paths for b in successors(path[-1]) if steps[b] == level]
    paths = sorted(path for path in paths if path[-1] == goal)
    assert space.path(start, goal, verify=True) in paths
    assert space.all_paths(start, goal) == paths
    assert space.all_paths(start, goal, limit=1) == paths[:1]
    assert len(space.moves(start, goal) or []) == steps[goal]


def test_rules_take_their_options() -> None:
    assert Rules({"a": "aa"}).steps("a", "a" * 30) == 29
    assert Rules({"a": "aa"}).levels("a", max_length=4).tolist() == [1, 1, 1, 1]
    assert Rules({"ab": "ba"}).path("ba", "ab") is None
    assert Rules({"ab": "ba"}).all_paths("ba", "ab") == []
    assert Rules({"ab": "ba"}, both_ways=True).moves("cba", "cab") == ["-1@2"]
    assert Rules({"Mx": "Mxx"}, variables="x").path("MI", "MIIII") == ["MI", "MII", "MIIII"]
    assert Words(["Cold", "CORD"], ignore_case=True).steps("cold", "cord") == 1


def test_a_search_carries_on_from_its_checkpoint(tmp_path: Path) -> None:
    rules, folder = Rules(RULES), tmp_path / "saved"
    whole = rules.levels("aaabbb")
    assert np.array_equal(rules.levels("aaabbb", checkpoint=folder, checkpoint_every=0), whole)
    with pytest.warns(InputWarning, match="resuming from level"):
        assert np.array_equal(rules.levels("aaabbb", checkpoint=folder), whole)


def test_files_give_their_ends() -> None:
    rules = Rules.read(plain.DATA / "rules.txt")
    assert rules.steps() == Rules(rules.rules).steps(rules.start, rules.goal) == 4
    assert Words.read(plain.DATA / "words.txt").steps("cold", "warm") == 4


def test_a_puzzle_is_solved_by_its_moves(tmp_path: Path) -> None:
    file = Path(shutil.copy(plain.DATA / "cube2.tws", tmp_path))
    pickled = pickle.dumps(Puzzle.read(file, metric="quarter"))
    file.unlink()
    cube: Puzzle = pickle.loads(pickled)
    moves = cube.moves(cube.scramble("R U2 F'")) or []
    assert len(moves) == 4
    assert cube.scramble(["R", "U2", "F'", *moves]) == cube.solved


def test_a_puzzles_states_may_be_numbers() -> None:
    pancakes = Puzzle.generate("pancake:4")
    assert pancakes.levels().tolist() == [1, 3, 6, 11, 3]
    assert pancakes.path(np.array([2, 1, 3, 4])) == ["2,1,3,4", "1,2,3,4"]
    assert pancakes.steps([(3, 1, 2, 4), (4, 3, 2, 1)]) == 1
    assert Puzzle(MOVES.values(), solved=[0, 0, 1, 1]).levels().sum() == 6


@pytest.mark.parametrize(
    ("kind", "argument", "cause"),
    [
        (Rules, ["ab", "ba"], "pair"),
        (Rules, [("a", "b", "c")], "pair"),
        (Rules, [("a", 1)], "string"),
        (Rules, [("a\0", "b")], "null"),
        (Words, "words.txt", "one string"),
        (Words, [b"cold"], "string"),
        (Words, ["\ud800"], "surrogate"),
        (Puzzle, [], "places"),
        (Puzzle, [[0, 1], [0]], "places"),
        (Puzzle, [[0, -1]], "places"),
        (Puzzle, [[0, 2**32 + 1]], "places"),
        (Puzzle, [[0, 0]], "no permutation"),
        (Puzzle, [[0, 7]], "no permutation"),
        (Puzzle.generate, "omelette:3", "omelette"),
        (lambda solved: Puzzle(MOVES, solved=solved), [1, 2], "each piece"),
        (lambda metric: Puzzle(MOVES, metric=metric), "half", "metric"),
        (lambda start: Rules(RULES).levels(start), None, "start"),
        (lambda goal: Rules(RULES).steps("a", goal), [], "goal"),
        (lambda goal: Rules(RULES).steps("a", goal), 3, "string"),
        (lambda folder: Rules(RULES).steps_many([], [], checkpoint=folder), "saved", "one search"),
        (lambda start: Puzzle(MOVES).steps(start), [1, 2, 3, 9], "9"),
        (lambda moves: Puzzle(MOVES).scramble(moves), "L Q", "Q"),
    ],
)
def test_bad_input_is_refused(kind: Callable[[Any], object], argument: Any, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        kind(argument)


def test_spaces_show_themselves() -> None:
    assert repr(Rules({"a": "b"}, both_ways=True)) == "Rules([('a', 'b')], both_ways=True)"
    assert repr(Words(["cold", "cord"])) == "<Words: 2, ['cold', 'cord']>"
    assert repr(Puzzle.generate("burnt:3")) == "Puzzle.generate('burnt:3')"
    assert repr(Puzzle(MOVES)) == "<Puzzle of 4 pieces, ['L', 'X']>"


def test_a_listed_answer_counts_as_memory() -> None:
    with pytest.raises(MemoryError, match="max_memory"):
        Rules({"a": "b"}).all_paths("a" * 9, "b" * 9, max_memory=4 << 20)
    with pytest.raises(MemoryError, match="max_memory"):
        Puzzle.generate("pancake:8").edges(max_memory=16 << 20)


def test_a_stop_keeps_its_levels() -> None:
    with pytest.raises(MemoryError) as caught:
        Puzzle.generate("pancake:20").levels(max_memory=30 << 20)
    assert vars(caught.value)["levels"][:3] == [1, 19, 342]


def test_undeclared_variables_are_refused() -> None:
    with pytest.raises(ValueError, match="variables"):
        Rules({"Mx": "Mxx"}).steps("MI", "MII")
    assert Rules({"Mx": "Mxx"}, variables="").steps("MI", "MII") is None


def test_classes_and_some_of_the_moves() -> None:
    cube = Puzzle.read(plain.DATA / "cube3.tws")
    assert cube.symmetries == 48
    assert cube.classes(max_steps=3, verify=True).tolist() == [1, 2, 9, 75]
    assert cube.levels(max_steps=3, symmetry=False).tolist() == [1, 18, 243, 3240]
    pair = pickle.loads(pickle.dumps(cube.only(["R", "U"])))
    assert pair.levels(max_steps=3).tolist() == [1, 6, 18, 54]


def test_the_states_of_one_level() -> None:
    pancakes = Puzzle.generate("pancake:7")
    steps = pancakes.distances()
    for level, last in [(-1, 8), (0, 0), (5, 5), (9, 9)]:
        assert sorted(pancakes.states(level=level)) == sorted(s for s in steps if steps[s] == last)


def test_spilling_changes_no_answer(tmp_path) -> None:
    rules = Rules({"ab": "ba"})
    start = "a" * 11 + "b" * 11
    spilled = rules.levels(start, spill=tmp_path, max_memory=8 << 20)
    assert spilled.tolist() == rules.levels(start).tolist()
    assert not list(tmp_path.iterdir())


def test_relations(tmp_path) -> None:
    (tmp_path / "group.txt").write_text("aa = 1\nbbb = 1\nab = bba\n")
    group = Rules.read(tmp_path / "group.txt")
    assert len(group.rules) == 3
    assert group.path("1", "aa") == ["", "aa"]
    assert group.steps("abab", "1", max_length=8, verify=True) == 3
