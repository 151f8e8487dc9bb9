//! `Element.animate`, and CSS animations as objects.

use crate::app::App;

const BOX: &str = "<style>@keyframes fade { to { opacity: 0 } }</style>
    <div id=box style='width: 100px; height: 10px; font-size: 20px; --far: 300px'></div>";

fn passes(script: &str) {
    let prelude =
        "const box = $('#box'), style = getComputedStyle(box), width = () => box.getBoundingClientRect().width;";
    App::new(BOX).run(&format!("{prelude}{script}")).passes();
}

#[test]
fn an_effect_follows_the_clock_and_leaves_the_style_attribute_alone() {
    passes(
        "
        const written = box.getAttribute('style');
        const animation = box.animate({ width: ['10em', 'var(--far)'], color: ['black', 'rgb(200, 0, 0)'] }, 1000);
        const log = listen(animation, 'finish cancel', (event) => [event.type, performance.now()]);
        await ui.wait(250);
        same([width(), style.color, box.getAttribute('style'), box.getAnimations()], [225, 'rgb(50, 0, 0)', written, [animation]]);
        await ui.wait(750);
        same([width(), log, await animation.finished, box.getAnimations()], [100, [['finish', 1000]], animation, []]);",
    );
}

#[test]
fn effects_pause_reverse_add_up_and_are_committed() {
    passes(
        "
        const grow = box.animate({ width: '200px' }, { duration: 100, fill: 'both' });
        const extra = box.animate({ width: ['5px', '5px'] }, { duration: 1000, composite: 'add' });
        await ui.wait(50);
        grow.pause();
        await ui.wait(200);
        same([width(), grow.playState], [155, 'paused']);
        extra.cancel();
        grow.reverse();
        await ui.wait(25);
        grow.commitStyles();
        grow.cancel();
        same([width(), box.style.width], [125, '125px']);
        await fails(() => box.animate({}, { easing: 'wobble' }), 'not a valid easing');",
    );
}

#[test]
fn an_effect_starts_no_transition() {
    passes(
        "
        box.style.transition = 'all 5s';
        const log = listen(box, 'transitionrun', (event) => event.propertyName);
        box.animate({ width: ['0px', '400px'] }, 100);
        await ui.wait(50);
        box.style.height = '20px';
        same(width(), 200);
        await ui.wait(100);
        same([width(), log], [100, ['height']]);",
    );
}

#[test]
fn css_animations_and_transitions_can_be_awaited() {
    passes(
        "
        await ui.wait(20);
        box.style.cssText += 'animation: fade 300ms; transition: width 1s linear; width: 200px';
        const [transition, fade] = box.getAnimations();
        same([transition.transitionProperty, fade.animationName, fade instanceof CSSAnimation], ['width', 'fade', true]);
        const ended = fade.finished.then(() => Math.round(performance.now()));
        await ui.wait(300);
        same([await ended, Math.round(width())], [320, 130]);
        transition.finish();
        same([width(), document.getAnimations()], [200, []]);",
    );
}
