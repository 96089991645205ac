from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.moves.load import LITTLE_STOLEN, Cost, p99_ms
from benchmarks.moves.scenarios import MANY_TABLES, Crowd


def save(file: Path, costs: dict[str, Cost], crowd: Crowd, soak_seconds: float) -> None:
    figure = Figure(figsize=(12, 3.2), layout="constrained")
    cpu, memory, delay = figure.subplots(1, 3)

    ranked = dict(sorted(costs.items(), key=lambda item: -item[1].cpu_ms))
    colors = ["#14573f" if name.startswith("Kings") else "#9aa5a0" for name in ranked]
    bars = cpu.barh(list(ranked), [cost.cpu_ms for cost in ranked.values()], color=colors)
    cpu.bar_label(bars, fmt="%.2f", padding=3)
    cpu.set(title="Server CPU per move", xlabel="ms")

    minutes = [soak_seconds / 60 * n / len(crowd.soak) for n in range(1, len(crowd.soak) + 1)]
    memory.plot(minutes, [sample.kb_per_player for sample in crowd.soak], "o-", color="#14573f")
    memory.set(title=f"Memory per player\n{MANY_TABLES:,} tables", xlabel="minutes", ylabel="KB")
    memory.set_ylim(0, 60)

    delay.plot(minutes, [p99_ms(sample.delays) for sample in crowd.soak], "o-", color="#14573f")
    for minute, sample in zip(minutes, crowd.soak, strict=True):
        if sample.stolen_share > LITTLE_STOLEN:
            half = minutes[0] / 2
            delay.axvspan(minute - half, minute + half, color="#e3e7e5", linewidth=0)
    delay.set(title="p99 delay\n(gray: CPU was stolen)", xlabel="minutes", ylabel="ms")
    delay.set_ylim(bottom=0)

    for axes in (cpu, memory, delay):
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(file, dpi=100)
