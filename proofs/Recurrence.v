(** The checker finds the count of patterns by a recurrence, from the logarithmic
    derivative of G, the product of the factors. *)
From mathcomp Require Import all_ssreflect all_algebra ring.
From GJ Require Import Regions.
Set Implicit Arguments.
Unset Strict Implicit.
Import GRing.Theory.
Local Open Scope ring_scope.

(** The coefficients of f/(1 - r z). *)
Fixpoint divided (r : int) (f : nat -> int) k := f k + if k is j.+1 then r * divided r f j else 0.

Section Recurrence.
Variable n : nat.
Implicit Types p q : {poly int}.

Definition negligible p := forall k, (k < n)%N -> p`_k = 0.

Lemma negligible_add p q : negligible p -> negligible q -> negligible (p + q).
Proof. by move=> p0 q0 k lt_k; rewrite coefD p0 ?q0. Qed.

Lemma negligible_mul q p : negligible p -> negligible (p * q).
Proof. by move=> p0 k lt_k; rewrite coefM big1 // => j _; rewrite p0 ?mul0r // (leq_trans (ltn_ord j)). Qed.

Lemma coef_times_linear p r k : (p * (1 - r%:P * 'X))`_k = p`_k - if k is j.+1 then r * p`_j else 0.
Proof. by rewrite mulrBr mulr1 mulrA coefB coefMX coefMC mulrC; case: k. Qed.

Lemma negligible_cancel r p : negligible (p * (1 - r%:P * 'X)) -> negligible p.
Proof.
move=> small; elim=> [|k IH] lt_k; have := small _ lt_k; rewrite coef_times_linear.
  by rewrite subr0.
by rewrite IH ?mulr0 ?subr0 // ltnW.
Qed.

Lemma divided_spec r f : negligible (\poly_(k < n) divided r f k * (1 - r%:P * 'X) - \poly_(k < n) f k).
Proof.
move=> k lt_k; rewrite coefB coef_times_linear; case: k lt_k => [|k] lt_k.
  by rewrite !coef_poly lt_k /= addrK subrr.
by rewrite !coef_poly lt_k (ltnW lt_k) /= addrK subrr.
Qed.

(** G/((1 + z)(1 - (d - 1) z)), which the checker keeps for each degree. *)
Definition carried (G : {poly int}) (d : nat) := divided (Posz d - 1) (divided (-1) (nth 0 G)).

Lemma factor_derivative d H :
  negligible ((factor n d)^`() * H - (Posz d)%:P * \poly_(k < n) carried (factor n d * H) d k).
Proof.
set f := factor n d; set r := Posz d - 1; set C := \poly_(k < n) _.
pose A : {poly int} := 1 - (-1)%:P * 'X; pose B : {poly int} := 1 - r%:P * 'X.
have defect k : (k <= n)%N -> (f * B - (1 + 'X))`_k = 0 by move=> le_k; rewrite coefB factor_series ?subrr.
have value : negligible (f * B - (1 + 'X)) by move=> k /ltnW /defect.
have slope : negligible (f^`() * B - f * r%:P - 1).
  suff -> : f^`() * B - f * r%:P - 1 = (f * B - (1 + 'X))^`() by move=> k /defect zero; rewrite coef_deriv zero mul0rn.
  by rewrite /B -polyC1 !derivE /= polyC1; ring.
have cut_off : negligible (\poly_(k < n) (f * H)`_k - f * H) by move=> k lt_k; rewrite coefB coef_poly lt_k subrr.
have outer := divided_spec r (divided (-1) (nth 0 (f * H))); have inner := divided_spec (-1) (nth 0 (f * H)).
apply: (@negligible_cancel r); apply: (@negligible_cancel (-1)).
have := negligible_add (negligible_add (negligible_mul (A * H) slope) (negligible_mul (- H) value))
  (negligible_mul (- (Posz d)%:P) (negligible_add (negligible_add (negligible_mul A outer) inner) cut_off)).
congr negligible; rewrite -/C /A /B /r !(rmorphB, rmorphN) rmorph1 /=.
by move: (f^`()) (\poly_(k < n) _) (\poly_(k < n) _) ((Posz d)%:P) => f' O G' e; ring.
Qed.

Variable degrees : seq nat.
Let G := \prod_(d <- degrees) factor n d.

Theorem next_coefficient k : (k < n)%N -> G`_k.+1 *+ k.+1 = \sum_(d <- degrees) Posz d * carried G d k.
Proof.
move=> lt_k; suff /(_ 1) : forall H,
    (G^`() * H)`_k = \sum_(d <- degrees) Posz d * carried (G * H) d k by rewrite !mulr1 coef_deriv.
rewrite /G; elim: degrees => [|d ds IH] H; first by rewrite !big_nil derivC mul0r coef0.
rewrite !big_cons derivM mulrDl coefD; congr (_ + _).
  apply/eqP; rewrite -subr_eq0 -!mulrA; apply/eqP.
  by have := factor_derivative d (\prod_(e <- ds) factor n e * H) lt_k; rewrite coefB coefCM coef_poly lt_k.
by rewrite ![factor n d * _]mulrC -!mulrA IH.
Qed.

Theorem regions_sum : Posz (regions n degrees) = \sum_(k < n.+1) G`_k.
Proof.
rewrite regionsE /series mulrC coefM; apply: eq_bigr => k _.
by rewrite coef_poly ltnS leq_subr mulr1.
Qed.
End Recurrence.
