"use strict";

const pace = 450; // milliseconds a step

// Returns the actions of one player, by the key that performs each.
function setUp(player) {
  const slider = player.querySelector("input");
  const button = (name) => player.querySelector(`button[name=${name}]`);
  const walks = [".want", ".got"].map((side) => [...player.querySelectorAll(`${side} .stop`)]);
  const last = Number(slider.max);
  const parting = Number(player.dataset.parting);
  let timer = null;

  const current = () => Number(slider.value);

  function show(step) {
    slider.value = step;
    step = current();
    for (const stops of walks) {
      stops.forEach((stop, i) => {
        stop.classList.toggle("later", i >= step);
        stop.classList.toggle("now", i === step - 1);
      });
    }
    const [want, got] = walks.map((stops) => stops[step - 1]?.dataset.cell ?? "the end");
    player.querySelector("output").value =
      `Step ${step} of ${last}` +
      (step > 0 ? `: want ${want}, got ${got}.` : ".") +
      (step > 0 && step === parting ? " They part here." : "");
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    button("play").textContent = "Play";
  }

  function go(step) {
    pause();
    show(step);
  }

  function toggle() {
    if (timer !== null) return pause();
    if (current() === last) show(0);
    button("play").textContent = "Pause";
    timer = setInterval(() => {
      show(current() + 1);
      if (current() === last) pause();
    }, pace);
  }

  const actions = {
    ArrowLeft: () => go(current() - 1),
    ArrowRight: () => go(current() + 1),
    " ": toggle,
  };
  button("back").onclick = actions.ArrowLeft;
  button("forward").onclick = actions.ArrowRight;
  button("play").onclick = toggle;
  slider.oninput = () => go(current());
  player.querySelector(".controls").hidden = false;
  show(parting || last);
  return actions;
}

const players = new Map([...document.querySelectorAll(".player")].map((p) => [p, setUp(p)]));

function onScreen(player) {
  const box = player.getBoundingClientRect();
  return player.closest("details").open && box.bottom > 0 && box.top < innerHeight;
}

// Keys go to the player that has the focus, or else to the first on the screen.
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (event.key === " " && event.target.closest("summary")) return;
  const player = event.target.closest(".player") ?? [...players.keys()].find(onScreen);
  const action = players.get(player)?.[event.key];
  if (action) {
    event.preventDefault();
    action();
  }
});
