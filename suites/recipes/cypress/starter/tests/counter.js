/* global beforeEach, cy, it */
beforeEach(() => cy.visit('/'));

it('starts at zero', () => {
  cy.get('output').should('have.text', '0');
});

it('counts clicks', () => {
  cy.get('button').click();
  cy.get('button').click();
  cy.get('output').should('have.text', '2');
});
