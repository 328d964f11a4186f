//! How the panels look.

use bevy_egui::egui::{
    self, Color32, Context, CornerRadius, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke, Style,
    TextStyle, Theme, Visuals, style::HandleShape, vec2,
};

use crate::view::palette::{ACCENT, BACKGROUND, BLUE, ERROR, LINE, MUTED, PANEL, RAISED, TEXT, WARNING};

const HOVERED: Color32 = Color32::from_rgb(0x3f, 0x4d, 0x64);

pub(super) fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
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

/// egui's own fonts. Only the monospaced one has arrows and geometric shapes, so it backs the others.
pub(super) fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    fonts.families.entry(FontFamily::Proportional).or_default().push("Hack".to_owned());
    fonts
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
    let shadow = Shadow { offset: [0, 3], blur: 12, spread: 0, color: Color32::from_black_alpha(90) };
    let mut visuals = Visuals {
        panel_fill: PANEL,
        window_fill: PANEL,
        window_stroke: Stroke::new(1.0, LINE),
        window_corner_radius: CornerRadius::same(8),
        window_shadow: shadow,
        popup_shadow: shadow,
        extreme_bg_color: BACKGROUND,
        code_bg_color: RAISED,
        faint_bg_color: PANEL.lerp_to_gamma(RAISED, 0.35),
        weak_text_color: Some(MUTED),
        hyperlink_color: ACCENT,
        warn_fg_color: WARNING,
        error_fg_color: ERROR,
        slider_trailing_fill: true,
        handle_shape: HandleShape::Rect { aspect_ratio: 0.5 },
        indent_has_left_vline: false,
        ..Visuals::dark()
    };
    visuals.selection.bg_fill = BLUE;
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    let widgets = &mut visuals.widgets;
    for (widget, fill, border, text) in [
        (&mut widgets.noninteractive, PANEL, Stroke::new(1.0, RAISED), TEXT),
        (&mut widgets.inactive, RAISED, Stroke::NONE, TEXT),
        (&mut widgets.hovered, HOVERED, Stroke::new(1.0, LINE), Color32::WHITE),
        (&mut widgets.active, BLUE, Stroke::new(1.0, ACCENT), Color32::WHITE),
        (&mut widgets.open, HOVERED, Stroke::NONE, Color32::WHITE),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, border);
        widget.fg_stroke = Stroke::new(1.3, text);
        widget.corner_radius = CornerRadius::same(4);
        widget.expansion = 0.0;
    }
    visuals
}
