//! How the panels look.

use bevy::prelude::*;
use bevy_egui::EguiContext;
use bevy_egui::egui::{
    self, Color32, Context, CornerRadius, FontId, Margin, Shadow, Stroke, Style, TextStyle, Theme, Visuals,
    style::HandleShape, vec2,
};

use crate::{
    platform::Preferences,
    view::{
        Posing, fonts,
        palette::{self, ACCENT, BACKGROUND, CHOSEN, ERROR, Ink, LINE, MUTED, PANEL, RAISED, STARK, TEXT, WARNING},
    },
};

const HOVERED: Ink = Ink::new(0x3f4d64, 0xc2cbd9);
const PRESSED: Ink = Ink::new(0x0072b2, 0xa9c8ee);

pub(super) fn install(ctx: &Context) {
    ctx.set_fonts(fonts::definitions());
    ctx.set_theme(Theme::Dark);
    ctx.all_styles_mut(style);
    ctx.options_mut(|options| {
        // A repeated pass would act on its key twice.
        options.max_passes = std::num::NonZeroUsize::MIN;
        options.zoom_with_keyboard = false;
        options.quit_shortcuts.clear();
        // A typed value is taken before the press that ends the typing can select something else.
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
    });
}

/// A picture that is being taken has its own wish.
pub(super) fn follow_choice(
    mut context: Single<&mut EguiContext>,
    (preferences, posing): (Res<Preferences>, Option<Res<Posing>>),
    mut background: ResMut<ClearColor>,
    mut shown_light: Local<bool>,
) {
    let is_light = posing.map_or(preferences.is_light(), |posing| posing.is_light);
    if std::mem::replace(&mut *shown_light, is_light) != is_light {
        palette::set_light(is_light);
        context.get_mut().all_styles_mut(style);
        background.0 = palette::to_bevy(BACKGROUND.now());
    }
}

fn style(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(12.0)),
        (TextStyle::Body, FontId::proportional(14.0)),
        (TextStyle::Button, FontId::proportional(14.0)),
        (TextStyle::Heading, FontId::proportional(19.0)),
        (TextStyle::Monospace, FontId::monospace(12.5)),
    ]
    .into();
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.button_padding = vec2(7.0, 3.0);
    style.spacing.interact_size = vec2(28.0, 22.0);
    style.spacing.window_margin = Margin::same(14);
    style.spacing.slider_rail_height = 5.0;
    style.spacing.icon_width = 16.0;
    // A bar that is always there says that a panel has more below.
    style.spacing.scroll = egui::style::ScrollStyle { bar_width: 5.0, ..egui::style::ScrollStyle::solid() };
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;
    style.visuals = visuals();
}

fn visuals() -> Visuals {
    let shadow = Shadow {
        offset: [0, 3],
        blur: 12,
        spread: 0,
        color: Color32::from_black_alpha(if palette::is_light() { 40 } else { 90 }),
    };
    let mut visuals = Visuals {
        panel_fill: PANEL.now(),
        window_fill: PANEL.now(),
        window_stroke: Stroke::new(1.0, LINE.now()),
        window_corner_radius: CornerRadius::same(8),
        window_shadow: shadow,
        popup_shadow: shadow,
        extreme_bg_color: BACKGROUND.now(),
        code_bg_color: RAISED.now(),
        faint_bg_color: PANEL.now().lerp_to_gamma(RAISED.now(), 0.35),
        weak_text_color: Some(MUTED.now()),
        hyperlink_color: ACCENT.now(),
        warn_fg_color: WARNING.now(),
        error_fg_color: ERROR.now(),
        slider_trailing_fill: true,
        handle_shape: HandleShape::Rect { aspect_ratio: 0.5 },
        indent_has_left_vline: false,
        ..if palette::is_light() { Visuals::light() } else { Visuals::dark() }
    };
    visuals.selection.bg_fill = CHOSEN.now();
    visuals.selection.stroke = Stroke::new(1.0, STARK.now());
    // With the curve that egui has for white, letters are too thin for a projector.
    visuals.text_options = Visuals::dark().text_options;
    let widgets = &mut visuals.widgets;
    for (widget, fill, border, text) in [
        (&mut widgets.noninteractive, PANEL.now(), Stroke::new(1.0, RAISED.now()), TEXT.now()),
        (&mut widgets.inactive, RAISED.now(), Stroke::NONE, TEXT.now()),
        (&mut widgets.hovered, HOVERED.now(), Stroke::new(1.0, LINE.now()), STARK.now()),
        (&mut widgets.active, PRESSED.now(), Stroke::new(1.0, ACCENT.now()), STARK.now()),
        (&mut widgets.open, HOVERED.now(), Stroke::NONE, STARK.now()),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, border);
        widget.fg_stroke = Stroke::new(1.3, text);
        widget.corner_radius = CornerRadius::same(4);
        widget.expansion = 0.0;
    }
    visuals
}
