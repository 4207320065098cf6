"""What members see and press: messages, buttons, languages and the drawn dice."""
