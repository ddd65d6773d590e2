from coreclue.model.reuse import reused


def test_a_result_is_reused_only_for_the_very_same_arguments_and_only_so_many_are_kept():
    computed = []

    @reused(2)
    def total(numbers):
        computed.append(sum(numbers))
        return [sum(numbers)]

    first = [1, 2]
    assert total(first) is total(first)
    assert total([1, 2]) is not total(first)
    # Each of these is dropped at once, so the next could take its place in memory.
    assert [total([number]) for number in range(50)] == [[number] for number in range(50)]
    before = len(computed)
    total(first)
    assert len(computed) == before + 1
