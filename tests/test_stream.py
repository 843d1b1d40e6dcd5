import math
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness import Rng
from harness.errors import UsageError
from harness.judging.cases.stream import SEEDS, Stream, selected
from harness.problem.model import FixedCase, Generator, HookPart
from harness.stress.batches import Batch, Dealer
from harness.system.cores import cpu_quotas
from harness.system.workers import InProcess


def families(**weights):
    return tuple(Generator(name, "", HookPart(name, str), n) for name, n in weights.items())


@given(st.lists(st.integers(1, 5), min_size=1, max_size=4), st.integers(0, 60), st.integers())
def test_the_reported_families_are_the_ones_that_ran(weights, count, seed):
    generators = families(**{f"f{n}": weight for n, weight in enumerate(weights)})
    stream = Stream((FixedCase("sample", None),), generators, seed)
    orders = [stream.order(index) for index in range(1, count)]
    assert stream.families(count) == Counter(generator.name for generator, _ in orders)
    assert len({seed for _, seed in orders if 0 <= seed < SEEDS}) == len(orders)


@given(st.integers(1, 30), st.integers(1, 4), st.integers(0, 300))
def test_a_finite_family_makes_its_cases_in_order_and_then_drops_out(count, weight, total):
    tiny, other = families(tiny=weight, other=2)
    stream = Stream((), (replace(tiny, count=count), other, replace(other, name="big", large=True)))
    orders = [stream.order(position) for position in range(total)]
    seeds = [seed for generator, seed in orders if generator.name == "tiny"]
    assert seeds[:count] == list(range(min(count, len(seeds))))
    assert len(seeds) < count + weight
    assert stream.families(total) == Counter(generator.name for generator, _ in orders)
    assert "big" not in stream.families(total)


def test_families_are_picked_by_name_or_pattern():
    all_ = families(uniform=1, queue_a=1, queue_b=1)
    assert selected(all_, ["queue-*"], ["queue_b"]) == all_[1:2]
    with pytest.raises(UsageError, match="no family 'unifrom'; did you mean 'uniform'"):
        selected(all_, ["unifrom"])


@given(st.integers(0, 2000), st.integers(1, 50))
def test_batches_cover_the_range_in_order_however_early_each_stops(count, most):
    def submit(asked):
        return lambda: Batch(asked[:most], 0, 0)

    done = Dealer(InProcess(None)).batches(submit, range(count), math.inf)
    assert [index for batch in done for index in batch.done] == list(range(count))


def test_the_random_source_never_changes():
    """Users' recipes name seeds, so these values are part of a stored format."""
    rng, items = Rng(7), list(range(6))
    rng.shuffle(items)
    drawn = [items, rng.randint(1, 100), rng.sample(range(50), 3), rng.choice("abcdef")]
    assert [*drawn, rng.randint(0, 10**18), rng.chance(0.5)] == [
        [3, 5, 4, 2, 0, 1],
        37,
        [2, 25, 1],
        "c",
        950220685065137606,
        False,
    ]


def test_a_containers_cpu_quota_is_found_in_either_hierarchy(write, tmp_path):
    write("proc/self/cgroup", "2:cpu,cpuacct:/job\n1:memory:/job\n0::/pod/job\n")
    write("sys/fs/cgroup/pod/job/cpu.max", "max 100000\n")
    write("sys/fs/cgroup/pod/cpu.max", "150000 100000\n")
    write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "300000\n")
    write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n")
    assert sorted(cpu_quotas(tmp_path)) == [1.5, 3]
